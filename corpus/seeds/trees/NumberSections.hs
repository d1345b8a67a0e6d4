module NumberSections where

data Section = Section String [Section] deriving (Eq, Show)

-- A table of contents with dotted numbers, three levels deep at most.
numberSections :: [Section] -> [String]
numberSections = go (3 :: Int) ""
  where
    go 0 _ _ = []
    go depth prefix sections = concat (zipWith entry [1 :: Int ..] sections)
      where
        entry n (Section title subs) =
          let number = prefix ++ show n
          in (number ++ " " ++ title) : go (depth - 1) (number ++ ".") subs
