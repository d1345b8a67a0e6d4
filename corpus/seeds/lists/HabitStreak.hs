module HabitStreak where

-- The days done in the current streak, which survives single missed days.
habitStreak :: [Bool] -> Int
habitStreak = count . reverse
  where
    count (True : earlier) = 1 + count earlier
    count (False : earlier@(True : _)) = count earlier
    count _ = 0
