module DiaryGaps where

import Data.List (sort)

-- The free stretches of some minimum length between meetings in a working day.
diaryGaps :: Int -> (Int, Int) -> [(Int, Int)] -> [(Int, Int)]
diaryGaps shortest (open, close) = filter (\(a, b) -> b > a && b - a >= shortest) . go open . sort
  where
    go free [] = [(free, close)]
    go free ((from, to) : later) = (free, min close from) : go (max free to) later
