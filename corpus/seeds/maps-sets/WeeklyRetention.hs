module WeeklyRetention where

import qualified Data.Set as Set

percentOf :: Int -> Int -> Int
percentOf _ 0 = 0
percentOf part whole = 100 * part `div` whole

stayed :: Set.Set Int -> [Int] -> Set.Set Int
stayed cohort = Set.intersection cohort . Set.fromList

-- The percentage of the first week's visitors who have come every week since.
weeklyRetention :: [[Int]] -> [Int]
weeklyRetention [] = []
weeklyRetention (first : later) =
  [Set.size s `percentOf` Set.size cohort | s <- scanl stayed cohort later]
  where
    cohort = Set.fromList first
