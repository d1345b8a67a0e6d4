module DartRingScore where

-- The score of a dart on a practice target, from its offset in millimetres.
dartRingScore :: Integer -> Integer -> Int
dartRingScore x y = case length (takeWhile (\r -> r * r < x * x + y * y) [8, 20, 60, 110, 170]) of
  0 -> 50
  1 -> 25
  5 -> 0
  ring -> 20 - 4 * ring
