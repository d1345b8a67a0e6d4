module HoldLastReading where

-- Fills gaps in a sensor feed with the last value, for at most two gaps in a row.
holdLastReading :: [Maybe Int] -> [Maybe Int]
holdLastReading = go Nothing (0 :: Int)
  where
    go _ _ [] = []
    go _ _ (Just v : rest) = Just v : go (Just v) 0 rest
    go held missed (Nothing : rest)
      | missed < 2 = held : go held (missed + 1) rest
      | otherwise = Nothing : go Nothing missed rest
