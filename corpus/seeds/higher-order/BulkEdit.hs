module BulkEdit where

-- Edits at most a given number of the selected rows, counting those that changed.
bulkEdit :: Int -> (Int -> Bool) -> (Int -> Int) -> [Int] -> (Int, [Int])
bulkEdit _ _ _ [] = (0, [])
bulkEdit limit selected edit (r : rs)
  | limit <= 0 = (0, r : rs)
  | selected r && edit r /= r = let (n, out) = bulkEdit (limit - 1) selected edit rs in (n + 1, edit r : out)
  | otherwise = fmap (r :) (bulkEdit limit selected edit rs)
