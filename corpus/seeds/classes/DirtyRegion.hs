module DirtyRegion where

data Box = Box Int Int Int Int deriving (Eq, Show)

instance Semigroup Box where
  Box l t r b <> Box l' t' r' b' = Box (min l l') (min t t') (max r r') (max b b')

-- The smallest box that covers all the dabs of a brush.
dirtyRegion :: Int -> [(Int, Int)] -> Maybe Box
dirtyRegion radius = foldMap dab
  where
    dab (x, y)
      | radius < 0 = Nothing
      | otherwise = Just (Box (x - radius) (y - radius) (x + radius) (y + radius))
