module WorkingDaysBetween where

weekdaysBefore :: Integer -> Integer
weekdaysBefore day = 5 * (day `div` 7) + min 5 (day `mod` 7)

isWeekday :: Integer -> Bool
isWeekday day = day `mod` 7 < 5

-- The working days in a half-open range with one holiday, day zero being a Monday.
workingDaysBetween :: Integer -> Integer -> Integer -> Integer
workingDaysBetween holiday from to
  | to <= from = 0
  | from <= holiday && holiday < to && isWeekday holiday = plain - 1
  | otherwise = plain
  where
    plain = weekdaysBefore to - weekdaysBefore from
