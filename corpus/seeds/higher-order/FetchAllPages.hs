module FetchAllPages where

-- Follows a listing's cursor for up to eight pages, stopping at an empty one.
fetchAllPages :: (Int -> ([a], Maybe Int)) -> Int -> [a]
fetchAllPages fetch = go (8 :: Int)
  where
    go 0 _ = []
    go budget cursor = case fetch cursor of
      ([], _) -> []
      (items, Just next) | next /= cursor -> items ++ go (budget - 1) next
      (items, _) -> items
