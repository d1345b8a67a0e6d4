module CollapseRepeats where

import Data.List (group)

-- Replaces three or more identical log lines in a row by one line and a count.
collapseRepeats :: [String] -> [String]
collapseRepeats ls = do
  run <- group ls
  case run of
    l : more@(_ : _ : _) -> [l, "(repeated " ++ show (length more) ++ " times)"]
    _ -> run
