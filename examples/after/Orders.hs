module Orders where

import qualified Data.Set as Set

-- | Each customer once.
uniqueIds :: [Int] -> [Int]
uniqueIds = Set.toList . Set.fromList

total :: [Int] -> Int
total = foldr (+) 0
