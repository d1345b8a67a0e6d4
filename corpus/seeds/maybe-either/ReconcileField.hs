module ReconcileField where

-- Three-way merge of an optional field, returning both sides on a conflict.
reconcileField :: Eq a => Maybe a -> Maybe a -> Maybe a -> Either (Maybe a, Maybe a) (Maybe a)
reconcileField base ours theirs
  | ours == theirs = Right ours
  | ours == base = Right theirs
  | theirs == base = Right ours
  | otherwise = Left (ours, theirs)
