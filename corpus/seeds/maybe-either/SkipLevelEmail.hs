module SkipLevelEmail where

import Control.Monad (guard)

-- The address of the manager of an employee's manager.
skipLevelEmail :: [(Int, Int)] -> [(Int, String)] -> Int -> Maybe String
skipLevelEmail reportsTo emails who = do
  boss <- lookup who reportsTo
  above <- lookup boss reportsTo
  guard (above /= who && above /= boss)
  address <- lookup above emails
  guard ('@' `elem` address)
  return address
