module ReplicasWanted where

-- How many servers to run for a load, moving gradually and ignoring small drifts.
replicasWanted :: Integer -> Integer -> Integer
replicasWanted running cpuPercent
  | running < 1 = 1
  | abs (cpuPercent - 60) <= 6 = running
  | ideal > running = min ideal (2 * running)
  | otherwise = maximum [1, ideal, running - 2]
  where
    ideal = (running * cpuPercent + 59) `div` 60
