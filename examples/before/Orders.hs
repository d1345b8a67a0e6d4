module Orders where

import Data.List (nub)

-- | Each customer once.
uniqueIds :: [Int] -> [Int]
uniqueIds = nub

total :: [Int] -> Int
total [] = 0
total (price : rest) = price + total rest
