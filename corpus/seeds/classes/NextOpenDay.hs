module NextOpenDay where

import Data.List (find)

data Day = Mon | Tue | Wed | Thu | Fri | Sat | Sun deriving (Eq, Show, Enum, Bounded)

following :: (Eq a, Enum a, Bounded a) => a -> a
following x = if x == maxBound then minBound else succ x

weekAfter :: Day -> [Day]
weekAfter = take 7 . drop 1 . iterate following

-- The next day on which a shop opens; it never does on Sundays.
nextOpenDay :: [Day] -> Day -> Maybe Day
nextOpenDay closed = find (`notElem` (Sun : closed)) . weekAfter
