module OverallHealth where

data Health = Healthy | Degraded [String] | Down String deriving (Eq, Show)

instance Semigroup Health where
  Down a <> _ = Down a
  _ <> Down b = Down b
  Healthy <> h = h
  h <> Healthy = h
  Degraded a <> Degraded b = Degraded (a ++ b)

instance Monoid Health where
  mempty = Healthy

-- The state of a site from its services' names, importance and availability.
overallHealth :: [(String, Bool, Bool)] -> Health
overallHealth services =
  mconcat [if critical then Down name else Degraded [name] | (name, critical, False) <- services]
