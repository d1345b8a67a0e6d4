module LoadVans where

-- Fills vans with parcels in order, leaving out any that no van could carry.
loadVans :: Int -> [Int] -> [[Int]]
loadVans limit = go 0 [] . filter (\w -> w > 0 && w <= limit)
  where
    go _ van [] = [reverse van | not (null van)]
    go used van (w : ws)
      | w <= limit - used = go (used + w) (w : van) ws
      | otherwise = reverse van : go w [w] ws
