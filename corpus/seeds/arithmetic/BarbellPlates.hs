module BarbellPlates where

-- The plates for each side of a 20 kg bar, two of a kind at most, and the kilos short.
barbellPlates :: Int -> ([Int], Int)
barbellPlates target = load ((max 20 target - 20) `div` 2) [20, 20, 10, 10, 5, 5, 2, 2, 1]
  where
    load left [] = ([], 2 * left)
    load left (p : ps)
      | p <= left = let (used, short) = load (left - p) ps in (p : used, short)
      | otherwise = load left ps
