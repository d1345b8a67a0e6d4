module MemoisedLookups where

import Data.List (mapAccumL)

-- Answers queries through a two-entry cache, marking the ones that hit.
memoisedLookups :: (Int -> b) -> [Int] -> [(Bool, b)]
memoisedLookups compute = snd . mapAccumL ask []
  where
    ask cache k = case lookup k cache of
      Just v -> (cache, (True, v))
      Nothing -> let v = compute k in (take 2 ((k, v) : cache), (False, v))
