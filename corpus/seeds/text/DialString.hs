module DialString where

import Data.Char (isDigit)

-- A phone number in international form, given the caller's country code.
dialString :: String -> String -> Maybe String
dialString country raw = case filter (\c -> isDigit c || c == '+') raw of
  '+' : rest -> finish rest
  '0' : '0' : rest -> finish rest
  '0' : rest -> finish (country ++ rest)
  _ -> Nothing
  where
    finish ds = if all isDigit ds && length ds >= 4 && length ds <= 15 then Just ('+' : ds) else Nothing
