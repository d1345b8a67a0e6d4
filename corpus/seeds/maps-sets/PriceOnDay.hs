module PriceOnDay where

import qualified Data.Map as Map

-- The price in force on a day, unless a one-day offer undercuts it.
priceOnDay :: Map.Map Int Integer -> Map.Map Int Integer -> Int -> Maybe Integer
priceOnDay history offers day = case Map.lookupLE day history of
  Nothing -> Nothing
  Just (_, regular) -> Just (maybe regular (min regular) (Map.lookup day offers))
