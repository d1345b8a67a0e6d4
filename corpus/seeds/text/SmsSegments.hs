module SmsSegments where

import Data.Char (isAscii)
import qualified Data.Text as T

units :: Char -> Int
units c = if c `elem` "[]{}^~|\\" then 2 else 1

pieces :: Int -> Int -> Int -> Int
pieces single multi n
  | n == 0 = 0
  | n <= single = 1
  | otherwise = (n + multi - 1) `div` multi

-- How many parts a text message is billed as.
smsSegments :: T.Text -> Int
smsSegments body
  | T.all isAscii body = pieces 160 153 (T.foldl' (\n c -> n + units c) 0 body)
  | otherwise = pieces 70 67 (T.length body)
