module LatencyBuckets where

import qualified Data.IntMap.Strict as IntMap

-- Counts response times in buckets of a given width, the tenth holding the overflow.
latencyBuckets :: Int -> [Int] -> [(Int, Int)]
latencyBuckets width samples
  | width <= 0 = []
  | otherwise = IntMap.toList (foldr count IntMap.empty (filter (>= 0) samples))
  where
    count ms = IntMap.insertWith (+) (width * min 9 (ms `div` width)) 1
