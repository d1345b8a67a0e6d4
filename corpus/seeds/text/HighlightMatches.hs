module HighlightMatches where

import Data.Char (toLower)
import Data.List (isPrefixOf)

-- Puts brackets around each occurrence of a search term, whatever its case.
highlightMatches :: String -> String -> String
highlightMatches "" text = text
highlightMatches term text = go text
  where
    go [] = []
    go s@(c : cs)
      | map toLower term `isPrefixOf` map toLower s =
          let (hit, rest) = splitAt (length term) s in '[' : hit ++ ']' : go rest
      | otherwise = c : go cs
