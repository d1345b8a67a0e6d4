module CachedOrStale where

-- A fresh cached value, else the fetched one, else a stale one that is not too old.
cachedOrStale :: Int -> Maybe (Int, a) -> Either e a -> Either e a
cachedOrStale ttl cached fetched = case (cached, fetched) of
  (Just (age, v), _) | age <= ttl -> Right v
  (_, Right v) -> Right v
  (Just (age, v), Left _) | age - ttl <= 300 -> Right v
  (_, Left e) -> Left e
