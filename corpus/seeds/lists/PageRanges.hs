module PageRanges where

import Data.List (intercalate)

runs :: [Int] -> [(Int, Int)]
runs = foldr extend []
  where
    extend p ((lo, hi) : rest) | p + 1 == lo = (p, hi) : rest
    extend p rest = (p, p) : rest

cite :: (Int, Int) -> String
cite (lo, hi)
  | lo == hi = show lo
  | lo + 1 == hi = show lo ++ "f"
  | otherwise = show lo ++ "-" ++ show hi

-- The page references of an index entry, at most five and without front matter.
pageRanges :: [Int] -> String
pageRanges = intercalate "; " . map cite . take 5 . runs . filter (> 0)
