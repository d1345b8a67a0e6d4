module VisibleRows where

data Outline a = Outline a Bool [Outline a] deriving (Eq, Show)

-- The depth, marker and label of each row on show in a collapsible outline.
visibleRows :: [Outline a] -> [(Int, Char, a)]
visibleRows roots = go [(0, r) | r <- roots]
  where
    go [] = []
    go ((depth, Outline label open kids) : stack)
      | null kids = (depth, ' ', label) : go stack
      | open = (depth, '-', label) : go (map ((,) (depth + 1)) kids ++ stack)
      | otherwise = (depth, '+', label) : go stack
