module DrainReorderBuffer where

import qualified Data.IntMap as IntMap

-- Takes the packets that are next in sequence, returning them and the next number due.
drainReorderBuffer :: Int -> IntMap.IntMap a -> ([a], Int)
drainReorderBuffer due buffer = case IntMap.lookup due buffer of
  Nothing -> ([], due)
  Just packet ->
    let (rest, next) = drainReorderBuffer (due + 1) (IntMap.delete due buffer)
    in (packet : rest, next)
