module ChartAxisStep where

-- The smallest round step that covers a range in at most eight grid lines.
chartAxisStep :: Integer -> Integer -> Integer
chartAxisStep lo hi = foldr pick (10 ^ (12 :: Int)) candidates
  where
    candidates = [m * 10 ^ e | e <- [0 .. 11 :: Int], m <- [1, 2, 5]]
    pick step larger = if 8 * step >= abs (hi - lo) then step else larger
