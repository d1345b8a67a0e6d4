module DedentBlock where

indentOf :: String -> Int
indentOf = length . takeWhile (== ' ')

blank :: String -> Bool
blank = all (== ' ')

-- Removes the indentation that all the non-blank lines share.
dedentBlock :: [String] -> [String]
dedentBlock ls = case [indentOf l | l <- ls, not (blank l)] of
  [] -> map (const "") ls
  n : ns -> map (\l -> if blank l then "" else drop (foldr min n ns) l) ls
