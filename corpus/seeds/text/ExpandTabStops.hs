module ExpandTabStops where

-- Replaces tabs by spaces up to the next tab stop, for a stop of one to eight.
expandTabStops :: Int -> String -> String
expandTabStops stop = go 0
  where
    size = max 1 (min 8 stop)
    go _ "" = ""
    go _ ('\n' : cs) = '\n' : go 0 cs
    go col ('\t' : cs) = let gap = size - col `mod` size in replicate gap ' ' ++ go (col + gap) cs
    go col (c : cs) = c : go (col + 1) cs
