module ReadDimensions where

import Data.Char (digitToInt, isDigit)

type Parser a = String -> Maybe (a, String)

number :: Parser Integer
number s = case span isDigit s of
  ("", _) -> Nothing
  (ds, rest) -> Just (foldl (\n d -> 10 * n + toInteger (digitToInt d)) 0 ds, rest)

satisfy :: (Char -> Bool) -> Parser Char
satisfy ok (c : cs) | ok c = Just (c, cs)
satisfy _ _ = Nothing

andThen :: Parser a -> (a -> Parser b) -> Parser b
andThen p k s = p s >>= uncurry k

-- Reads a size such as 640x480, with the caller's choice of separator.
readDimensions :: (Char -> Bool) -> String -> Maybe (Integer, Integer)
readDimensions separator = fmap fst . size
  where
    size = number `andThen` \w -> satisfy separator `andThen` \_ -> number `andThen` finish w
    finish w h rest = if null rest then Just ((w, h), "") else Nothing
