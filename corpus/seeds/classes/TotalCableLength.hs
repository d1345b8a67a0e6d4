module TotalCableLength where

class Distance a where
  millimetres :: a -> Integer

newtype Metres = Metres Integer deriving (Eq, Show)

data Imperial = Imperial Integer Integer deriving (Eq, Show)

instance Distance Metres where
  millimetres (Metres m) = 1000 * m

instance Distance Imperial where
  millimetres (Imperial feet inches) = (12 * feet + inches) * 254 `div` 10

instance (Distance a, Distance b) => Distance (Either a b) where
  millimetres = either millimetres millimetres

-- The whole metres of cable for runs in mixed units, with slack for each run.
totalCableLength :: [Either Metres Imperial] -> Metres
totalCableLength runs = Metres ((sum [mm + 150 | r <- runs, let mm = millimetres r, mm > 0] + 999) `div` 1000)
