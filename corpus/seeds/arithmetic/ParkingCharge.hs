module ParkingCharge where

-- The fee for a stay: a free quarter hour, then by the started hour up to a daily cap.
parkingCharge :: Int -> Int
parkingCharge minutes
  | minutes <= 15 = 0
  | otherwise = days * 1800 + min 1800 (250 * ((rest + 59) `div` 60))
  where
    (days, rest) = minutes `divMod` 1440
