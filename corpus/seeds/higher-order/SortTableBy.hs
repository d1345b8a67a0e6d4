module SortTableBy where

import Data.List (sortBy)
import Data.Ord (comparing)

directed :: Bool -> (a -> a -> Ordering) -> a -> a -> Ordering
directed ascending cmp = if ascending then cmp else flip cmp

column :: (Bool, a -> Int) -> a -> a -> Ordering
column (ascending, field) = directed ascending (comparing field)

-- Sorts rows by the columns that were clicked, the latest click counting most.
sortTableBy :: [(Bool, a -> Int)] -> [a] -> [a]
sortTableBy clicks = sortBy (foldMap column (reverse clicks))
