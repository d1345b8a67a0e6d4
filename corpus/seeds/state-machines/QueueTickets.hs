module QueueTickets where

import Control.Monad (forM)
import Control.Monad.State (State, evalState, gets, modify)

wrap :: Int -> Int
wrap n = n `mod` 99 + 1

draw :: Bool -> State (Int, Int) String
draw True = modify (\(p, r) -> (wrap p, r)) >> gets (('P' :) . show . fst)
draw False = modify (fmap wrap) >> gets (('R' :) . show . snd)

-- Numbered tickets for a waiting room, with a separate series for the elderly.
queueTickets :: (Int, Int) -> [Int] -> [String]
queueTickets counters ages = evalState (forM ages (draw . (>= 75))) counters
