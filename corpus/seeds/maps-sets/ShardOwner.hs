module ShardOwner where

import Control.Applicative ((<|>))
import qualified Data.Map as Map
import qualified Data.Set as Set

-- The first healthy server clockwise from a key's place on a ring of 360 slots.
shardOwner :: Map.Map Int Char -> Set.Set Char -> Int -> Maybe Char
shardOwner ring down key = snd <$> (Map.lookupGE slot healthy <|> Map.lookupMin healthy)
  where
    healthy = Map.filter (`Set.notMember` down) ring
    slot = key `mod` 360
