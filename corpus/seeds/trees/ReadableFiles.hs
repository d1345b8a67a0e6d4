module ReadableFiles where

data Access = Inherit | Only [Int] | Also Int deriving (Eq, Show)

data Node = Doc String | Dir String Access [Node] deriving (Eq, Show)

admits :: Int -> Bool -> Access -> Bool
admits _ above Inherit = above
admits user _ (Only users) = user `elem` users
admits user above (Also extra) = above || user == extra

under :: String -> [String] -> [String]
under dir = map (\path -> dir ++ "/" ++ path)

-- The paths of the documents that a user may read in a shared drive.
readableFiles :: Int -> Node -> [String]
readableFiles user = visit False
  where
    visit ok (Doc name) = [name | ok]
    visit ok (Dir name access nodes) = under name (nodes >>= visit (admits user ok access))
