module ReleaseLeases where

import qualified Data.Map as Map
import qualified Data.Set as Set

-- Renews the leases of devices just heard from and frees those that have run out.
releaseLeases :: Int -> Set.Set Int -> Map.Map Int Int -> ([Int], Map.Map Int Int)
releaseLeases now heard leases = (Map.keys lapsed, kept)
  where
    renewed = Map.mapWithKey (\d expiry -> if Set.member d heard then max expiry (now + 60) else expiry) leases
    (kept, lapsed) = Map.partition (> now) renewed
