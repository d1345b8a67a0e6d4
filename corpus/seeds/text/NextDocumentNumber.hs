module NextDocumentNumber where

import Data.Char (isDigit)

-- Increments the number that ends a reference such as INV-0099, keeping its padding.
nextDocumentNumber :: String -> String
nextDocumentNumber = reverse . bump . reverse
  where
    bump ('9' : rest) = '0' : bump rest
    bump (c : rest) | isDigit c = succ c : rest
    bump rest = '1' : rest
