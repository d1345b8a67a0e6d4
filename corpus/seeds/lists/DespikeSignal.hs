module DespikeSignal where

middle :: Int -> Int -> Int -> Int
middle a b c = max (min a b) (min (max a b) c)

repair :: Int -> Int -> Int -> Int -> Int
repair tolerance a b c = let m = middle a b c in if abs (b - m) > tolerance then m else b

-- Replaces readings that stand too far out from both their neighbours.
despikeSignal :: Int -> [Int] -> [Int]
despikeSignal tolerance xs@(first : rest@(_ : later)) =
  first : zipWith3 (repair tolerance) xs rest later ++ take 1 (reverse rest)
despikeSignal _ xs = xs
