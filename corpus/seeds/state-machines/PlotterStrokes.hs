module PlotterStrokes where

import Control.Monad (when)
import Control.Monad.State (State, execState, get, put)

data Command = PenUp | PenDown | Shift Int Int deriving (Eq, Show)

-- The distance that a plotter draws along the grid and the times it lowers its pen.
plotterStrokes :: [Command] -> (Int, Int)
plotterStrokes commands = (ink, strokes)
  where
    (_, ink, strokes) = execState (mapM_ obey commands) (False, 0, 0)
    obey :: Command -> State (Bool, Int, Int) ()
    obey command = do
      (down, used, n) <- get
      case command of
        PenUp -> put (False, used, n)
        PenDown -> when (not down) (put (True, used, n + 1))
        Shift dx dy -> when down (put (down, used + abs dx + abs dy, n))
