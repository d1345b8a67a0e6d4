module InstalmentAmounts where

-- Splits a price into one to twelve instalments, the odd cents coming first.
instalmentAmounts :: Int -> Int -> [Int]
instalmentAmounts count cents = [each + (if i <= extra then 1 else 0) | i <- [1 .. n]]
  where
    n = max 1 (min 12 count)
    (each, extra) = cents `divMod` n
