module ReadAssignments where

import Data.Char (isSpace)
import Data.List (dropWhileEnd)
import Data.Maybe (mapMaybe)

trim :: String -> String
trim = dropWhileEnd isSpace . dropWhile isSpace

assignment :: String -> Maybe (String, String)
assignment line = case break (== '=') (takeWhile (/= '#') line) of
  (key, _ : value) | not (null (trim key)) -> Just (trim key, trim value)
  _ -> Nothing

-- The key and value of each assignment in a settings file with comments.
readAssignments :: String -> [(String, String)]
readAssignments = mapMaybe assignment . lines
