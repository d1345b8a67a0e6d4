module ContextLines where

-- The numbered lines that lie within some distance of a flagged line.
contextLines :: Int -> [(Bool, a)] -> [(Int, a)]
contextLines reach ls = [(n, text) | (n, (_, text)) <- numbered, any (\h -> abs (h - n) <= reach) hits]
  where
    numbered = zip [1 ..] ls
    hits = [n | (n, (True, _)) <- numbered]
