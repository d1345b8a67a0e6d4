module CombinedRating where

data Mean = Mean Double Int deriving (Eq, Show)

instance Semigroup Mean where
  Mean s n <> Mean t m = Mean (s + t) (n + m)

-- A product's mean stars, pulled towards three by two imaginary reviews.
combinedRating :: [Double] -> Double
combinedRating stars = total / fromIntegral count
  where
    Mean total count = foldl (<>) (Mean 6 2) [Mean s 1 | s <- stars, s >= 1, s <= 5]
