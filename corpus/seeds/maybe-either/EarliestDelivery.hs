module EarliestDelivery where

import Data.Maybe (mapMaybe)

-- The soonest arrival among couriers that quote a transit time and take the weight.
earliestDelivery :: Int -> Int -> [(Maybe Int, Maybe Int)] -> Maybe Int
earliestDelivery today kilos couriers =
  case mapMaybe arrival couriers of
    [] -> Nothing
    d : ds -> Just (foldr min d ds)
  where
    arrival (_, Just limit) | kilos > limit = Nothing
    arrival (transit, _) = (+ today) . max 1 <$> transit
