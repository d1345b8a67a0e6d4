module RenewalDate where

leap :: Integer -> Bool
leap y = y `mod` 4 == 0 && (y `mod` 100 /= 0 || y `mod` 400 == 0)

monthLength :: Integer -> Integer -> Integer
monthLength y m
  | m == 2 = if leap y then 29 else 28
  | m `elem` [4, 6, 9, 11] = 30
  | otherwise = 31

-- The date some months on, moved back to the end of a month that is too short.
renewalDate :: Integer -> (Integer, Integer, Integer) -> (Integer, Integer, Integer)
renewalDate months (y, m, d) = (y', m' + 1, max 1 (min d (monthLength y' (m' + 1))))
  where
    (y', m') = (12 * y + m - 1 + months) `divMod` 12
