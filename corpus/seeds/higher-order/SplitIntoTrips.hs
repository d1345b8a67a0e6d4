module SplitIntoTrips where

-- Cuts a track wherever two fixes are too far apart, dropping lone fixes.
splitIntoTrips :: (a -> a -> Bool) -> [a] -> [[a]]
splitIntoTrips apart = filter ((> 1) . length) . foldr place []
  where
    place x (trip@(y : _) : trips) | not (apart x y) = (x : trip) : trips
    place x trips = [x] : trips
