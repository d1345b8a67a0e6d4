module DebouncePresses where

-- Keeps the button presses that come at least a quiet period after the last one kept.
debouncePresses :: Int -> [Int] -> [Int]
debouncePresses _ [] = []
debouncePresses quiet (t : ts) = t : debouncePresses quiet (dropWhile (\u -> u - t < quiet) ts)
