module FollowRedirects where

-- The page reached through at most five redirects, or the trail if it never settles.
followRedirects :: [(String, String)] -> String -> Either [String] String
followRedirects table = go []
  where
    go trail page = case lookup page table of
      Nothing -> Right page
      Just next
        | next `elem` trail || length trail >= 5 -> Left (reverse (page : trail))
        | otherwise -> go (page : trail) next
