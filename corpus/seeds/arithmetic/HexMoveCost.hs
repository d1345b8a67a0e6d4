module HexMoveCost where

hexDistance :: (Int, Int) -> (Int, Int) -> Int
hexDistance (q, r) (q', r') = maximum [abs dq, abs dr, abs (dq + dr)]
  where
    dq = q' - q
    dr = r' - r

climbCost :: Int -> Int
climbCost rise = if rise > 0 then 2 * rise else rise `quot` 3

-- The action points for a move on a hexagonal board with a change in height.
hexMoveCost :: (Int, Int) -> (Int, Int) -> Int -> Int
hexMoveCost from to rise
  | from == to = 0
  | otherwise = max 1 (hexDistance from to + climbCost rise)
