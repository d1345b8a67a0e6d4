module DampedStep where

data Vec = Vec Int Int deriving (Eq, Show)

class Additive v where
  zero :: v
  plus :: v -> v -> v
  shrink :: v -> v

instance Additive Vec where
  zero = Vec 0 0
  plus (Vec a b) (Vec c d) = Vec (a + c) (b + d)
  shrink (Vec a b) = Vec (a - a `quot` 8) (b - b `quot` 8)

-- A sprite's next position and velocity under some forces and drag.
dampedStep :: [Vec] -> (Vec, Vec) -> (Vec, Vec)
dampedStep forces (position, velocity) =
  let v = shrink (velocity `plus` foldr plus zero forces)
  in (position `plus` v, v)
