module StopwatchLaps where

data Button = StartStop | Lap deriving (Eq, Show)

-- The times noted by a stopwatch, whose lap button resets it when it is stopped.
stopwatchLaps :: [(Int, Button)] -> [Int]
stopwatchLaps = stopped 0
  where
    stopped _ [] = []
    stopped banked ((t, StartStop) : rest) = running (t - banked) rest
    stopped _ ((_, Lap) : rest) = stopped 0 rest
    running _ [] = []
    running origin ((t, StartStop) : rest) = stopped (t - origin) rest
    running origin ((t, Lap) : rest) = t - origin : running origin rest
