module FunnelCounts where

-- How many visitors are left after each stage of a sign-up, until none is.
funnelCounts :: [a -> Bool] -> [a] -> [Int]
funnelCounts stages visitors =
  takeWhile (> 0) (map length (scanl (flip filter) visitors stages))
