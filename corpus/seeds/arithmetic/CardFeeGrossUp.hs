module CardFeeGrossUp where

-- The least charge that leaves the seller a given sum after a card fee.
cardFeeGrossUp :: Integer -> Integer -> Integer -> Maybe Integer
cardFeeGrossUp basisPoints fixed wanted =
  if basisPoints < 0 || kept <= 0
    then Nothing
    else Just (((wanted + fixed) * 10000 + kept - 1) `div` kept)
  where
    kept = 10000 - basisPoints
