module RolloutEnabled where

anyOf :: [a -> Bool] -> a -> Bool
anyOf tests x = any ($ x) tests

inBucket :: Int -> Int -> Bool
inBucket percent user = (user `mod` 100 * 37 + 11) `mod` 100 < percent

-- Whether a user sees a new feature, exclusions overriding invitations and the rollout.
rolloutEnabled :: [Int -> Bool] -> [Int -> Bool] -> Int -> Int -> Bool
rolloutEnabled invited excluded percent =
  (&&) <$> not . anyOf excluded <*> anyOf (inBucket percent : invited)
