module StockoutDay where

import Data.List (findIndex)

-- The first day on which demand cannot be met, with a delivery every seventh day.
stockoutDay :: Int -> Int -> [Int] -> Maybe Int
stockoutDay opening delivery demand = (+ 1) <$> findIndex (< 0) (drop 1 levels)
  where
    levels = scanl (+) opening (zipWith (-) arrivals demand)
    arrivals = cycle (replicate 6 0 ++ [delivery])
