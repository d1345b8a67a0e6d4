module PeakPassengers where

import Data.List (foldl')

-- The most people aboard a bus, and how many were left behind because it was full.
peakPassengers :: Int -> [(Int, Int)] -> (Int, Int)
peakPassengers capacity stops = (peak, stranded)
  where
    (_, peak, stranded) = foldl' call (0, 0, 0) stops
    call (aboard, best, left) (off, waiting) =
      let staying = max 0 (aboard - max 0 off)
          boarding = max 0 (min waiting (capacity - staying))
      in (staying + boarding, max best (staying + boarding), left + max 0 waiting - boarding)
