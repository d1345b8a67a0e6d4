{-# LANGUAGE RecordWildCards #-}
module PostageCents where

data Parcel = Parcel { grams :: Int, lengthCm :: Int, girthCm :: Int, fragile :: Bool }
  deriving (Eq, Show)

-- The postage for a parcel, with surcharges for bulk and careful handling.
postageCents :: Parcel -> Int
postageCents Parcel{..} = base + bulk + care
  where
    base
      | grams <= 500 = 320
      | grams <= 2000 = 560
      | otherwise = 560 + 90 * ((grams - 1001) `div` 1000)
    bulk = if lengthCm + girthCm > 150 then 700 else 0
    care = if fragile then base `div` 4 else 0
