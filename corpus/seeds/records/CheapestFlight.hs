module CheapestFlight where

data Flight = Flight { fare :: Int, stops :: Int, bagFee :: Int, seatsLeft :: Int }
  deriving (Eq, Show)

-- The first of the cheapest flights with enough seats and at most one stop.
cheapestFlight :: Int -> Int -> [Flight] -> Maybe Flight
cheapestFlight party bags = go Nothing
  where
    cost f = party * fare f + bags * bagFee f
    go best [] = best
    go best (f : fs)
      | seatsLeft f < party || stops f > 1 = go best fs
      | otherwise = case best of
          Just b | cost b <= cost f -> go best fs
          _ -> go (Just f) fs
