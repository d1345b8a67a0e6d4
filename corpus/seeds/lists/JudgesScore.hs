module JudgesScore where

import Data.List (sort)

dropExtremes :: [Int] -> [Int]
dropExtremes marks
  | length marks >= 5 = drop 1 (take (length marks - 1) (sort marks))
  | otherwise = marks

legal :: Int -> Bool
legal m = m >= 0 && m <= 20

-- A dive's score: the valid marks, less the extremes on a full panel, times its difficulty.
judgesScore :: Int -> [Int] -> Int
judgesScore difficulty = (* difficulty) . sum . dropExtremes . filter legal
