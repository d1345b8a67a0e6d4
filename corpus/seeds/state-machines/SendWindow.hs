module SendWindow where

import Data.List (foldl')

-- The size of a sender's window after some acknowledgements and losses.
sendWindow :: Int -> [Bool] -> Int
sendWindow threshold = fst . foldl' react (1, max 2 threshold)
  where
    react (window, limit) acked
      | not acked = (1, max 2 (window `div` 2))
      | window < limit = (min 64 (min limit (2 * window)), limit)
      | otherwise = (min 64 (window + 1), limit)
