module BrakingMargin where

-- The metres to spare when a train brakes from a speed in metres a second.
brakingMargin :: Double -> Double -> Bool -> Double
brakingMargin speed gap wet = gap - (thinking + braking)
  where
    thinking = 1.5 * abs speed
    braking = speed * speed / (2 * grip)
    grip = if wet then 0.5 else 1.25
