module ParseListenPort where

import Data.Char (digitToInt, isDigit)

-- Reads an unprivileged port number, explaining any refusal.
parseListenPort :: String -> Either String Int
parseListenPort s
  | null s = Left "empty"
  | not (all isDigit s) = Left "not a number"
  | length s > 5 || n > 65535 = Left "too large"
  | n < 1024 = Left "reserved"
  | otherwise = Right n
  where
    n = foldl (\acc c -> acc * 10 + digitToInt c) 0 s
