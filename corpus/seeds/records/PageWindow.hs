module PageWindow where

data Page a = Page { entries :: [a], number :: Int, hasPrevious :: Bool, hasNext :: Bool }
  deriving (Eq, Show)

-- One page of results, with the page size and number pulled into range.
pageWindow :: Int -> Int -> [a] -> Page a
pageWindow size wanted xs = Page (take per (drop (per * (n - 1)) xs)) n (n > 1) (n < final)
  where
    per = max 1 (min 100 size)
    final = max 1 ((length xs + per - 1) `div` per)
    n = max 1 (min final wanted)
