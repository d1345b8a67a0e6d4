module StripBraceNotes where

-- Removes nested notes in braces from a script, a backslash protecting the next character.
stripBraceNotes :: String -> String
stripBraceNotes = scan (0 :: Int)
  where
    scan _ [] = []
    scan depth ('\\' : c : cs) = [c | depth == 0] ++ scan depth cs
    scan depth ('{' : cs) = scan (depth + 1) cs
    scan 0 (c : cs) = c : scan 0 cs
    scan depth ('}' : cs) = scan (depth - 1) cs
    scan depth (_ : cs) = scan depth cs
