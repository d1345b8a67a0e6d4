module HomeBattery where

import Data.List (mapAccumL)

charge :: Int -> Int -> Int -> (Int, Int)
charge capacity level surplus = (level + stored, stored - surplus)
  where
    stored = max 0 (minimum [surplus, 30, capacity - level])

discharge :: Int -> Int -> (Int, Int)
discharge level demand = let drawn = min demand (min 40 level) in (level - drawn, demand - drawn)

-- A solar battery's final level and each hour's draw on the grid, negative for exports.
homeBattery :: Int -> [(Int, Int)] -> (Int, [Int])
homeBattery capacity = mapAccumL hour 0
  where
    hour level (made, used)
      | made >= used = charge capacity level (made - used)
      | otherwise = discharge level (used - made)
