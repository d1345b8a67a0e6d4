module AdjustChannel where

type Colour = (Int, Int, Int)

overChannel :: Int -> (Int -> Int) -> Colour -> Colour
overChannel 0 f (r, g, b) = (f r, g, b)
overChannel 1 f (r, g, b) = (r, f g, b)
overChannel 2 f (r, g, b) = (r, g, f b)
overChannel _ f (r, g, b) = (f r, f g, f b)

halfStrength :: (Int -> Int) -> Int -> Int
halfStrength f v = (v + f v) `div` 2

-- Applies a tone curve to one channel of a picture, or to all, gently if asked.
adjustChannel :: Int -> Bool -> (Int -> Int) -> [Colour] -> [Colour]
adjustChannel channel gentle curve =
  map (overChannel channel (min 255 . max 0 . (if gentle then halfStrength else id) curve))
