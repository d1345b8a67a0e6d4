module CommonFreeHours where

import qualified Data.Set as Set

-- The office hours, apart from lunch, at which nobody is busy.
commonFreeHours :: Int -> [Set.Set Int] -> [Int]
commonFreeHours lunch = Set.toAscList . foldl Set.difference office
  where
    office = Set.delete lunch (Set.fromList [9 .. 16])
