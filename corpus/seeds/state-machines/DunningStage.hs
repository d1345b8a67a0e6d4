module DunningStage where

data Standing = Good | Overdue Int | Suspended deriving (Eq, Show)

afterMonth :: Standing -> Bool -> Standing
afterMonth Suspended True = Overdue 1
afterMonth _ True = Good
afterMonth Good False = Overdue 1
afterMonth (Overdue n) False | n < 3 = Overdue (n + 1)
afterMonth _ False = Suspended

lateFee :: Standing -> Int
lateFee (Overdue n) = 5 * n
lateFee _ = 0

-- A subscriber's standing and late fees after months that were paid or missed.
dunningStage :: Standing -> [Bool] -> (Standing, Int)
dunningStage start months = (foldl afterMonth start months, sum (map lateFee (drop 1 (scanl afterMonth start months))))
