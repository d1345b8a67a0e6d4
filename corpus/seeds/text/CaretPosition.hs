module CaretPosition where

import Data.List (foldl')

-- The line and column of an offset in a buffer, ignoring carriage returns.
caretPosition :: Int -> String -> (Int, Int)
caretPosition offset = foldl' advance (1, 1) . take offset
  where
    advance (row, _) '\n' = (row + 1, 1)
    advance place '\r' = place
    advance (row, col) _ = (row, col + 1)
