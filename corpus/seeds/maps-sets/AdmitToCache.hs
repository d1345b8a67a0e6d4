module AdmitToCache where

import qualified Data.Map as Map

coldest :: Map.Map k Int -> Maybe k
coldest = fmap fst . Map.foldlWithKey pick Nothing
  where
    pick (Just (k, n)) _ hits | n <= hits = Just (k, n)
    pick _ k hits = Just (k, hits)

evict :: Ord k => Map.Map k Int -> Map.Map k Int
evict m = maybe m (`Map.delete` m) (coldest m)

-- Counts a hit on a key, making room for a new one by evicting the least used.
admitToCache :: Ord k => Int -> k -> Map.Map k Int -> Map.Map k Int
admitToCache capacity key cache
  | Map.member key cache = Map.adjust (+ 1) key cache
  | capacity <= 0 = cache
  | Map.size cache >= capacity = Map.insert key 1 (evict cache)
  | otherwise = Map.insert key 1 cache
