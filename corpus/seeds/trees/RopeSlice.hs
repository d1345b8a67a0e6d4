module RopeSlice where

data Rope = Piece String | Joined Rope Rope deriving (Eq, Show)

size :: Rope -> Int
size (Piece s) = length s
size (Joined a b) = size a + size b

from :: Int -> Rope -> String
from n (Piece s) = drop n s
from n (Joined a b)
  | n >= size a = from (n - size a) b
  | otherwise = from n a ++ from 0 b

-- The selected text of an editor buffer, whichever way the selection was dragged.
ropeSlice :: Int -> Int -> Rope -> String
ropeSlice anchor caret rope = take (hi - lo) (from lo rope)
  where
    lo = max 0 (min anchor caret)
    hi = max 0 (max anchor caret)
