module ClearFullRows where

full :: [Bool] -> Bool
full row = not (null row) && and row

bonus :: Int -> Int
bonus n = 50 * n * (n + 1)

-- Removes the complete rows of a falling-block game, adding empty ones on top.
clearFullRows :: [[Bool]] -> (Int, [[Bool]])
clearFullRows board = (bonus (length cleared), map (map (const False)) cleared ++ filter (not . full) board)
  where
    cleared = filter full board
