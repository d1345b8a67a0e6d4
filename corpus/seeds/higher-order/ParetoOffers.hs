module ParetoOffers where

-- The offers that no other offer matches on both price and quality and beats on one.
paretoOffers :: (a -> Int) -> (a -> Int) -> [a] -> [a]
paretoOffers price quality offers = filter (\o -> not (any (`dominates` o) offers)) offers
  where
    dominates a b =
      price a <= price b && quality a >= quality b && (price a < price b || quality a > quality b)
