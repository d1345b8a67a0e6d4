module SyncEntries where

-- Merges two lists sorted by key, resolving shared keys or dropping them.
syncEntries :: (v -> v -> Maybe v) -> [(Int, v)] -> [(Int, v)] -> [(Int, v)]
syncEntries _ [] remote = remote
syncEntries _ local [] = local
syncEntries resolve local@((k, a) : ls) remote@((j, b) : rs) = case compare k j of
  LT -> (k, a) : syncEntries resolve ls remote
  GT -> (j, b) : syncEntries resolve local rs
  EQ -> maybe id (\v -> ((k, v) :)) (resolve a b) (syncEntries resolve ls rs)
