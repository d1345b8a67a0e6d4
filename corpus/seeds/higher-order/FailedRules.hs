module FailedRules where

-- For each row that breaks some rules, its number and the names of those rules.
failedRules :: [(String, Int -> Bool)] -> [Int] -> [(Int, [String])]
failedRules rules rows =
  [ (n, broken)
  | (n, row) <- zip [1 ..] rows
  , let broken = [name | (name, holds) <- rules, not (holds row)]
  , not (null broken)
  ]
