module PackedWeight where

class Weighed a where
  grams :: a -> Int

data Gear = Tent | Water Int | Food Int deriving (Eq, Show)

newtype Pouch a = Pouch [a] deriving (Eq, Show)

instance Weighed Gear where
  grams Tent = 1800
  grams (Water ml) = 40 + max 0 ml
  grams (Food days) = 650 * max 0 days

instance Weighed a => Weighed (Pouch a) where
  grams (Pouch []) = 0
  grams (Pouch xs) = foldl (\total x -> total + grams x) 90 xs

-- How far a rucksack of pouches is over a fifth of the walker's weight in kilos.
packedWeight :: Int -> [Pouch Gear] -> Int
packedWeight kilos pouches = max 0 (grams (Pouch pouches) - 200 * kilos)
