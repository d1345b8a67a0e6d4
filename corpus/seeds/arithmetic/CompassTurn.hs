module CompassTurn where

-- The shortest turn from one heading to another, within the rudder's limit.
compassTurn :: Int -> Int -> Int -> Int
compassTurn limit from to = signum turn * min (max 0 limit) (abs turn)
  where
    clockwise = (to `mod` 360 - from `mod` 360) `mod` 360
    turn = if clockwise > 180 then clockwise - 360 else clockwise
