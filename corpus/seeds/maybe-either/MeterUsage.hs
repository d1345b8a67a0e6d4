module MeterUsage where

import Control.Monad (zipWithM)

-- The usage between successive meter readings, or the first pair that runs backwards.
meterUsage :: [Int] -> Either (Int, Int) [Int]
meterUsage readings = zipWithM used readings (drop 1 readings)
  where
    used old new
      | new >= old = Right (new - old)
      | old > 9000 && new < 1000 = Right (new + 10000 - old)
      | otherwise = Left (old, new)
