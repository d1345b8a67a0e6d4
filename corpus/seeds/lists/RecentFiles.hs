module RecentFiles where

-- Puts a file at the head of the recent list, trimming it but sparing pinned files.
recentFiles :: Eq a => Int -> [a] -> a -> [a] -> [a]
recentFiles limit pinned opened history = kept ++ filter (`elem` pinned) overflow
  where
    (kept, overflow) = splitAt limit (opened : filter (/= opened) history)
