module LiftStops where

import Data.List (partition, sort)

data Direction = Up | Down deriving (Eq, Show)

-- The order in which a lift serves its calls, and the way it is heading afterwards.
liftStops :: Direction -> Int -> [Int] -> ([Int], Direction)
liftStops direction at calls = case direction of
  Up -> (above ++ reverse below, if null below then Up else Down)
  Down -> (reverse below ++ above, if null above then Down else Up)
  where
    (below, above) = partition (< at) (sort (filter (/= at) calls))
