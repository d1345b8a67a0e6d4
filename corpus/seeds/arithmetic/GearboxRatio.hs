module GearboxRatio where

reduced :: (Integer, Integer) -> (Integer, Integer)
reduced (a, b) = let g = gcd a b in if g == 0 then (0, 0) else (a `div` g, b `div` g)

mesh :: (Integer, Integer) -> (Integer, Integer) -> (Integer, Integer)
mesh (n, d) (driver, driven) = reduced (negate n * driver, d * driven)

-- Output turns per input turn of a gear train, negative when it runs backwards.
gearboxRatio :: [(Integer, Integer)] -> Maybe (Integer, Integer)
gearboxRatio stages
  | all (\(a, b) -> a > 0 && b > 0) stages = Just (foldl mesh (1, 1) stages)
  | otherwise = Nothing
