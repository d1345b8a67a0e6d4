module SubtotalsBy where

import Data.Function (on)
import Data.List (groupBy)

sections :: Eq k => (a -> k) -> [a] -> [(k, [a])]
sections key rows = [(key r, g) | g@(r : _) <- groupBy ((==) `on` key) rows]

totalOf :: (a -> Int) -> [a] -> Int
totalOf amount = foldr ((+) . amount) 0

-- The non-zero subtotal of each run of report rows that share a heading.
subtotalsBy :: Eq k => (a -> k) -> (a -> Int) -> [a] -> [(k, Int)]
subtotalsBy key amount = filter ((/= 0) . snd) . map (fmap (totalOf amount)) . sections key
