module TrimRoute where

type Point = (Integer, Integer)

straight :: Point -> Point -> Point -> Bool
straight (ax, ay) (bx, by) (cx, cy) = (bx - ax) * (cy - by) == (by - ay) * (cx - bx)

onward :: Point -> Point -> Point -> Bool
onward (ax, ay) (bx, by) (cx, cy) = (bx - ax) * (cx - bx) + (by - ay) * (cy - by) >= 0

-- Drops the waypoints at which a route neither turns nor doubles back.
trimRoute :: [Point] -> [Point]
trimRoute (a : b : c : rest)
  | straight a b c && onward a b c = trimRoute (a : c : rest)
  | otherwise = a : trimRoute (b : c : rest)
trimRoute short = short
