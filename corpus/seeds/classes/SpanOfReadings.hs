module SpanOfReadings where

import Data.Semigroup (Max (..), Min (..))

-- The lowest and highest readings in any container, leaving out a sentinel value.
spanOfReadings :: (Foldable t, Ord a) => a -> t a -> Maybe (a, a)
spanOfReadings sentinel = fmap unwrap . foldMap wrap
  where
    wrap x = if x == sentinel then Nothing else Just (Min x, Max x)
    unwrap (Min lo, Max hi) = (lo, hi)
