module CrossingLights where

data Light = Green Int | Amber | Walk Int deriving (Eq, Show)

-- One tick of a pedestrian crossing, which remembers that its button was pressed.
crossingLights :: Bool -> (Light, Bool) -> (Light, Bool)
crossingLights pressed (light, requested) = case light of
  Green shown
    | wanted && shown >= 6 -> (Amber, True)
    | otherwise -> (Green (min 6 (shown + 1)), wanted)
  Amber -> (Walk 4, False)
  Walk left
    | left > 1 -> (Walk (left - 1), False)
    | otherwise -> (Green 0, pressed)
  where
    wanted = pressed || requested
