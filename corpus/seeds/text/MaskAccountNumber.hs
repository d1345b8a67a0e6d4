module MaskAccountNumber where

import Data.Char (isDigit)

-- Hides every digit but the last four, keeping the punctuation.
maskAccountNumber :: String -> String
maskAccountNumber = snd . foldr hide (0 :: Int, "")
  where
    hide c (shown, out)
      | not (isDigit c) = (shown, c : out)
      | shown < 4 = (shown + 1, c : out)
      | otherwise = (shown, '*' : out)
