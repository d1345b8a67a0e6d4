module ShiftLength where

import Data.Maybe (fromMaybe)

elapsed :: Int -> Int -> Int
elapsed from to = (to - from) `mod` 1440

requiredBreak :: Int -> Int
requiredBreak minutes
  | minutes > 540 = 45
  | minutes > 360 = 30
  | otherwise = 0

-- Paid minutes between two clock punches, less the break taken or required.
shiftLength :: Maybe Int -> Maybe Int -> Maybe Int -> Maybe Int
shiftLength clockIn clockOut pause =
  clockIn >>= \a ->
    clockOut >>= \b ->
      let total = elapsed a b
          unpaid = max (requiredBreak total) (fromMaybe 0 pause)
      in if unpaid > total then Nothing else Just (total - unpaid)
