module ColumnNameFor where

import Data.Char (isDigit, isLower, isUpper, toLower)

-- Turns a camel-case field name into a column name, keeping acronyms together.
columnNameFor :: String -> String
columnNameFor field = concat (zipWith convert (' ' : field) field)
  where
    convert before c
      | isUpper c && (isLower before || isDigit before) = ['_', toLower c]
      | c == '-' = "_"
      | otherwise = [toLower c]
