module FirstBrokenBuild where

-- Bisects build numbers from 0 to 1023 for the one where a check starts to fail.
firstBrokenBuild :: (Int -> Bool) -> Int -> Int -> Maybe Int
firstBrokenBuild passes good bad
  | good < 0 || bad > 1023 || good >= bad = Nothing
  | not (passes good) || passes bad = Nothing
  | otherwise = Just (narrow good bad)
  where
    narrow lo hi
      | hi - lo == 1 = hi
      | otherwise = let mid = (lo + hi) `div` 2 in if passes mid then narrow mid hi else narrow lo mid
