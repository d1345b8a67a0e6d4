module SharedPlacings where

-- Each golfer's place, lowest score first, marked when it is shared.
sharedPlacings :: [Int] -> [String]
sharedPlacings scores = map place scores
  where
    place s = ['T' | length (filter (== s) scores) > 1] ++ show (1 + length (filter (< s) scores))
