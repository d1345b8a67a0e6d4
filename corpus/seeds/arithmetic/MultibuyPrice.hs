module MultibuyPrice where

-- The cost of some tins under a several-for-a-price offer, used only when it helps.
multibuyPrice :: Integer -> (Integer, Integer) -> Integer -> Integer
multibuyPrice each (bundle, bundlePrice) count
  | count <= 0 = 0
  | bundle < 2 || bundlePrice >= bundle * each = count * each
  | otherwise = count `div` bundle * bundlePrice + min bundlePrice (count `mod` bundle * each)
