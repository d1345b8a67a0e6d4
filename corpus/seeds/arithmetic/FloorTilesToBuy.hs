module FloorTilesToBuy where

ceilDiv :: Integer -> Integer -> Integer
ceilDiv a b = negate (negate a `div` b)

along :: Integer -> Integer -> Integer
along tile wall = (wall + 3) `ceilDiv` (tile + 3)

-- Boxes of twelve tiles for a floor, with 3 mm joints and a tenth for breakage.
floorTilesToBuy :: Integer -> Integer -> Integer -> Integer
floorTilesToBuy tile w d
  | any (<= 0) [tile, w, d] = 0
  | otherwise = (11 * along tile w * along tile d) `ceilDiv` 120
