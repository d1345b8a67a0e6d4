module CarpetNeeded where

class Footprint a where
  area :: a -> Integer
  edge :: a -> Integer

data Room = Oblong Integer Integer | Corner Integer Integer Integer deriving (Eq, Show)

instance Footprint Room where
  area (Oblong w d) = w * d
  area (Corner w d notch) = w * d - notch * notch
  edge (Oblong w d) = 2 * (w + d)
  edge (Corner w d _) = 2 * (w + d)

withTrim :: Footprint a => a -> Integer
withTrim x = max 0 (area x + edge x `div` 10)

rolls :: Integer -> Integer
rolls squares = (squares + 39) `div` 40

-- The rolls of carpet to buy for some rooms, allowing for trimming at the walls.
carpetNeeded :: [Room] -> Integer
carpetNeeded = rolls . sum . map withTrim
