module AlarmMinutes where

import Control.Monad (guard)
import Data.Char (digitToInt, isDigit)

twoDigits :: Char -> Char -> Maybe Int
twoDigits a b
  | isDigit a && isDigit b = Just (10 * digitToInt a + digitToInt b)
  | otherwise = Nothing

below :: Int -> Int -> Maybe Int
below limit n = n <$ guard (n < limit)

-- Minutes after midnight for an alarm written as H:MM or HH:MM.
alarmMinutes :: String -> Maybe Int
alarmMinutes [h, ':', a, b] = alarmMinutes ['0', h, ':', a, b]
alarmMinutes [g, h, ':', a, b] = do
  hours <- twoDigits g h >>= below 24
  minutes <- twoDigits a b >>= below 60
  Just (60 * hours + minutes)
alarmMinutes _ = Nothing
