module ShelfSortKey where

import Data.Char (isPunctuation, toLower)

-- The form under which a title is shelved, with a leading article moved to the end.
shelfSortKey :: String -> String
shelfSortKey title = case words [toLower c | c <- title, not (isPunctuation c)] of
  w : rest@(_ : _) | w `elem` ["a", "an", "the"] -> unwords rest ++ ", " ++ w
  ws -> unwords ws
