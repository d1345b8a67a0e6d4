module MatchVolunteers where

import Data.List (delete, find)

-- Gives each chore the first volunteer who suits it and is still free.
matchVolunteers :: (Char -> Int -> Bool) -> [Char] -> [Int] -> [(Int, Char)]
matchVolunteers suits volunteers = reverse . fst . foldl assign ([], volunteers)
  where
    assign (pairs, free) chore = case find (`suits` chore) free of
      Just v -> ((chore, v) : pairs, delete v free)
      Nothing -> (pairs, free)
