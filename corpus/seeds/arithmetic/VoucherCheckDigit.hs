module VoucherCheckDigit where

digitsOf :: Integer -> [Integer]
digitsOf 0 = []
digitsOf n = n `mod` 10 : digitsOf (n `div` 10)

weighted :: [Integer] -> Integer
weighted = sum . zipWith (*) (cycle [2, 5, 7])

-- The check digit for the last nine digits of a voucher number, if it can have one.
voucherCheckDigit :: Integer -> Maybe Integer
voucherCheckDigit number = case weighted (digitsOf (number `mod` 1000000000)) `mod` 11 of
  0 -> Just 0
  1 -> Nothing
  r -> Just (11 - r)
