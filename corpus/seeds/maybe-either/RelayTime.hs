module RelayTime where

import Data.Maybe (isNothing)

-- A relay team's time with penalties, or the number of the first unfinished leg.
relayTime :: [(Maybe Int, Bool)] -> Either Int Int
relayTime legs = case break (isNothing . fst) legs of
  (done, []) -> Right (sum [t + penalty fouled | (Just t, fouled) <- done])
  (done, _) -> Left (length done + 1)
  where
    penalty fouled = if fouled then 10 else 0
