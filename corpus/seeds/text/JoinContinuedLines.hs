module JoinContinuedLines where

import Data.List (isSuffixOf)

-- Joins each line that ends in a backslash to the line after it.
joinContinuedLines :: [String] -> [String]
joinContinuedLines = foldr attach []
  where
    attach line (next : rest)
      | "\\" `isSuffixOf` line = (take (length line - 1) line ++ dropWhile (== ' ') next) : rest
    attach line rest = line : rest
