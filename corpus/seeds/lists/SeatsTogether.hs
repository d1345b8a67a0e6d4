module SeatsTogether where

import Data.List (sortOn, tails)
import Data.Maybe (listToMaybe)

blocks :: Int -> [Bool] -> [Int]
blocks n row = [i | (i, rest) <- zip [0 ..] (tails row), length (takeWhile id rest) >= n]

offCentre :: Int -> Int -> Int -> Int
offCentre width n start = abs (2 * start + n - width)

-- Where a party should sit in a cinema row to be together and nearest the middle.
seatsTogether :: Int -> [Bool] -> Maybe Int
seatsTogether n free
  | n < 1 = Nothing
  | otherwise = listToMaybe (sortOn (offCentre (length free) n) (blocks n free))
