module RoundToCoin where

-- Rounds a cash total to the smallest coin, halves going to the even multiple.
roundToCoin :: Integer -> Integer -> Integer
roundToCoin coin cents
  | coin <= 1 = cents
  | otherwise = case compare (2 * r) coin of
      LT -> q * coin
      GT -> (q + 1) * coin
      EQ -> (if even q then q else q + 1) * coin
  where
    (q, r) = cents `divMod` coin
