module SeatFromLabel where

import Control.Monad (unless)
import Data.Char (digitToInt, isDigit, toUpper)
import Data.List (elemIndex)

rowNumber :: String -> Either String Int
rowNumber [a] = Right (digitToInt a)
rowNumber [a, b] = Right (10 * digitToInt a + digitToInt b)
rowNumber _ = Left "bad row"

column :: String -> Either String Int
column [c] | Just i <- elemIndex (toUpper c) "ABCDEF" = Right i
column _ = Left "bad letter"

-- The index of an aircraft seat such as 12C, on a plane without a row 13.
seatFromLabel :: Int -> String -> Either String Int
seatFromLabel rows text = do
  let (digits, letter) = span isDigit text
  r <- rowNumber digits
  c <- column letter
  unless (r >= 1 && r <= rows && r /= 13) (Left "no such row")
  pure (6 * (if r > 13 then r - 2 else r - 1) + c)
