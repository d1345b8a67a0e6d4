module LeaveAccrued where

yearlyDays :: Int -> Int
yearlyDays service = 22 + min 6 (max 0 service `div` 2)

clampTo :: Int -> Int -> Int
clampTo hi = min hi . max 0

-- Half days of holiday earned so far this year, for part of a forty-hour week.
leaveAccrued :: Int -> Int -> Int -> Int
leaveAccrued service hours months =
  (2 * yearlyDays service * clampTo 40 hours * clampTo 12 months + 240) `div` 480
