module ArticleSlug where

import Data.Char (isAlphaNum, toLower)
import Data.List (intercalate)

plain :: Char -> Char
plain c = if isAlphaNum c then toLower c else ' '

filler :: String -> Bool
filler w = w `elem` ["a", "an", "of", "the"]

-- A short address for an article, made of the first meaningful words of its title.
articleSlug :: String -> String
articleSlug = intercalate "-" . take 6 . filter (not . filler) . words . map plain . filter (/= '\'')
