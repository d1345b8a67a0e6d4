module TaxiFare where

-- A taxi fare by distance and waiting time, a quarter dearer at night.
taxiFare :: Int -> Int -> Int -> Int
taxiFare hour metres waited = max 600 (metered + if night then metered `div` 4 else 0)
  where
    night = let h = hour `mod` 24 in h >= 22 || h < 6
    metered = 350 + 20 * (max 0 metres `div` 125) + 45 * max 0 (waited - 3)
