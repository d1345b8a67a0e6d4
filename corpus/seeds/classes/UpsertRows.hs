module UpsertRows where

class Keyed a where
  key :: a -> Int
  revision :: a -> Int
  revision _ = 0

data Row = Row Int Int String deriving (Eq, Show)

instance Keyed Row where
  key (Row k _ _) = k
  revision (Row _ r _) = r

newer :: Keyed a => a -> a -> a
newer old new = if revision new > revision old then new else old

upsert :: Keyed a => [a] -> a -> [a]
upsert table x = case break ((== key x) . key) table of
  (before, old : after) -> before ++ newer old x : after
  _ -> table ++ [x]

-- Applies incoming rows to a table, ignoring those that are out of date.
upsertRows :: [Row] -> [Row] -> [Row]
upsertRows = foldl upsert
