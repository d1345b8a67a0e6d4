module ResolveByteRange where

-- The first and last offsets of a requested range; a lone end counts from the back.
resolveByteRange :: Integer -> Maybe Integer -> Maybe Integer -> Either String (Integer, Integer)
resolveByteRange size from to = bounds >>= check
  where
    bounds = case (from, to) of
      (Nothing, Nothing) -> Left "no range"
      (Just a, Nothing) -> Right (a, size - 1)
      (Nothing, Just n) -> Right (max 0 (size - n), size - 1)
      (Just a, Just b) -> Right (a, min b (size - 1))
    check (a, b) = if a < 0 || a > b then Left "unsatisfiable" else Right (a, b)
