module FileBookmark where

data Shelf = Shelf { title :: String, links :: [Int], shelves :: [Shelf] } deriving (Eq, Show)

emptyShelf :: String -> Shelf
emptyShelf name = Shelf name [] []

onShelf :: String -> (Shelf -> Shelf) -> [Shelf] -> [Shelf]
onShelf name change [] = [change (emptyShelf name)]
onShelf name change (s : ss)
  | title s == name = change s : ss
  | otherwise = s : onShelf name change ss

-- Files a bookmark under a path, creating the shelves that are missing.
fileBookmark :: [String] -> Int -> Shelf -> Shelf
fileBookmark [] link s = if link `elem` links s then s else s { links = links s ++ [link] }
fileBookmark (name : path) link s = s { shelves = onShelf name (fileBookmark path link) (shelves s) }
