module UnanimousChoice where

-- The option that everyone who voted picked, provided that half or more voted.
unanimousChoice :: Eq a => [Maybe a] -> Maybe a
unanimousChoice ballots = case [v | Just v <- ballots] of
  cast@(v : vs) | all (== v) vs, 2 * length cast >= length ballots -> Just v
  _ -> Nothing
