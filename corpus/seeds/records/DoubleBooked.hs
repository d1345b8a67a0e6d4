module DoubleBooked where

data Booking = Booking { room :: Int, starts :: Int, ends :: Int, cancelled :: Bool }
  deriving (Eq, Show)

live :: Booking -> Bool
live b = not (cancelled b) && starts b < ends b

clash :: Booking -> Booking -> Bool
clash a b = room a == room b && starts a < ends b && starts b < ends a

-- The rooms of bookings that collide with a later entry in the diary.
doubleBooked :: [Booking] -> [Int]
doubleBooked = go . filter live
  where
    go [] = []
    go (b : rest)
      | any (clash b) rest = room b : go rest
      | otherwise = go rest
