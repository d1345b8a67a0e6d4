module BoardRace where

landing :: [(Int, Int)] -> Int -> Int
landing jumps square = maybe square id (lookup square jumps)

bounce :: Int -> Int
bounce square = if square > 20 then 40 - square else square

-- The turn on which a counter lands exactly on square twenty, or where it stops.
boardRace :: [(Int, Int)] -> [Int] -> Either Int Int
boardRace jumps = play 1 0
  where
    play _ square [] = Left square
    play turn square (roll : rolls)
      | next == 20 = Right turn
      | otherwise = play (turn + 1) next rolls
      where
        next = landing jumps (bounce (square + 1 + roll `mod` 6))
