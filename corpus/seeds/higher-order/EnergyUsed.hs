module EnergyUsed where

-- Kilowatt hours over up to a day, from a power curve sampled on the hour.
energyUsed :: (Int -> Double) -> Int -> Double
energyUsed power hours = sum (zipWith (\a b -> (a + b) / 2) samples (drop 1 samples))
  where
    samples = map (max 0 . power) [0 .. min 24 hours]
