module BoilerSwitching where

-- Whether the boiler burns after each reading, with a dead band around the target.
boilerSwitching :: Int -> Int -> [Int] -> [Bool]
boilerSwitching target band = drop 1 . scanl decide False
  where
    decide burning reading
      | reading < target - band = True
      | reading > target + band = False
      | otherwise = burning
