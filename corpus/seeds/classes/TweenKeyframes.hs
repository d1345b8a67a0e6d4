module TweenKeyframes where

class Blend a where
  blend :: Int -> a -> a -> a

instance Blend Int where
  blend pct a b = a + (b - a) * pct `div` 100

instance Blend Bool where
  blend pct a b = if pct < 50 then a else b

instance (Blend a, Blend b) => Blend (a, b) where
  blend pct (a, b) (c, d) = (blend pct a c, blend pct b d)

-- A sprite's height and visibility at a point between each keyframe and the next.
tweenKeyframes :: Int -> [(Int, Bool)] -> [(Int, Bool)]
tweenKeyframes pct frames = zipWith (blend (max 0 (min 100 pct))) frames (drop 1 frames)
