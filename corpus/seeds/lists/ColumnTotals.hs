module ColumnTotals where

addRows :: [Int] -> [Int] -> [Int]
addRows (a : as) (b : bs) = a + b : addRows as bs
addRows as [] = as
addRows [] bs = bs

withTotal :: [Int] -> [Int]
withTotal row = sum row : row

-- A ragged timesheet with a total before each row and a row of totals underneath.
columnTotals :: [[Int]] -> [[Int]]
columnTotals sheet = rows ++ [foldr addRows [0] rows]
  where
    rows = map withTotal sheet
