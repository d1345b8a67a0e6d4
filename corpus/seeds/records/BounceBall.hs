module BounceBall where

data Ball = Ball { posX :: Int, posY :: Int, velX :: Int, velY :: Int } deriving (Eq, Show)

-- Moves a ball one frame, reflecting it off the walls of the court.
bounceBall :: (Int, Int) -> Ball -> Ball
bounceBall (w, h) (Ball x y dx dy) = Ball x' y' dx' dy'
  where
    (x', dx') = axis w x dx
    (y', dy') = axis h y dy
    axis limit p v
      | p + v < 0 = (negate (p + v), negate v)
      | p + v > limit = (2 * limit - (p + v), negate v)
      | otherwise = (p + v, v)
