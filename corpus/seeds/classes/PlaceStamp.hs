module PlaceStamp where

data Transform = Transform { mirrored :: Bool, shift :: Integer } deriving (Eq, Show)

instance Semigroup Transform where
  outer <> inner = Transform (mirrored outer /= mirrored inner) (apply outer (shift inner))

instance Monoid Transform where
  mempty = Transform False 0

apply :: Transform -> Integer -> Integer
apply t x = shift t + (if mirrored t then negate x else x)

ordered :: Integer -> Integer -> (Integer, Integer)
ordered a b = (min a b, max a b)

-- The left and right edges of a shape once its nested groups have moved it.
placeStamp :: [Transform] -> (Integer, Integer) -> (Integer, Integer)
placeStamp groups (l, r) = let t = mconcat groups in ordered (apply t l) (apply t r)
