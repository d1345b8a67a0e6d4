module NextDeparture where

-- The minutes until the next tram of a regular service, if one is still to come.
nextDeparture :: Integer -> Integer -> Integer -> Integer -> Maybe Integer
nextDeparture first final every now
  | now <= first = if first <= final then Just (first - now) else Nothing
  | every <= 0 = Nothing
  | now + wait > final = Nothing
  | otherwise = Just wait
  where
    wait = (first - now) `mod` every
