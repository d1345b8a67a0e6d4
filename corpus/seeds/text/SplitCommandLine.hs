module SplitCommandLine where

-- Splits a chat command at spaces, except inside double quotes.
splitCommandLine :: String -> [String]
splitCommandLine = go False ""
  where
    flush acc rest = if null acc then rest else reverse acc : rest
    go _ acc [] = flush acc []
    go inQuotes acc ('"' : cs) = go (not inQuotes) acc cs
    go False acc (' ' : cs) = flush acc (go False "" cs)
    go inQuotes acc (c : cs) = go inQuotes (c : acc) cs
