module TighterQuota where

-- Combines a team and a user quota, where Nothing is unlimited, less what is used.
tighterQuota :: Maybe Integer -> Maybe Integer -> Integer -> Maybe Integer
tighterQuota team user used = fmap (\q -> max 0 (q - used)) limit
  where
    limit = case (team, user) of
      (Just a, Just b) -> Just (min a b)
      (Just a, Nothing) -> Just a
      (Nothing, other) -> other
