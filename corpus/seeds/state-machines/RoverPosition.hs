module RoverPosition where

data Heading = North | East | South | West deriving (Eq, Show)

clockwise :: Heading -> Heading
clockwise North = East
clockwise East = South
clockwise South = West
clockwise West = North

ahead :: Heading -> (Int, Int) -> (Int, Int)
ahead h (x, y) = case h of
  North -> (x, y + 1)
  East -> (x + 1, y)
  South -> (x, y - 1)
  West -> (x - 1, y)

-- Where a lawn mower ends up if it turns right whenever it meets a rock.
roverPosition :: [(Int, Int)] -> [Bool] -> ((Int, Int), Heading)
roverPosition rocks = foldl drive ((0, 0), North)
  where
    drive (p, h) forward
      | forward && ahead h p `notElem` rocks = (ahead h p, h)
      | otherwise = (p, clockwise h)
