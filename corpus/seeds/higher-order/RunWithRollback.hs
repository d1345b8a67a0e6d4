module RunWithRollback where

-- Applies steps to a balance; if one fails, undoes the earlier ones in reverse.
runWithRollback :: [(Int -> Maybe Int, Int -> Int)] -> Int -> Either Int Int
runWithRollback = go id
  where
    go _ [] value = Right value
    go undo ((attempt, compensate) : steps) value = case attempt value of
      Nothing -> Left (undo value)
      Just next -> go (undo . compensate) steps next
