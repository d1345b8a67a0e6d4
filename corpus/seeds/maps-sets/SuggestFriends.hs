module SuggestFriends where

import qualified Data.Map as Map
import qualified Data.Set as Set

type Network = Map.Map Int (Set.Set Int)

friendsOf :: Network -> Int -> Set.Set Int
friendsOf net who = Map.findWithDefault Set.empty who net

mutualCounts :: Network -> Int -> Map.Map Int Int
mutualCounts net who =
  Map.fromListWith (+) [(g, 1) | f <- Set.toList (friendsOf net who), g <- Set.toList (friendsOf net f)]

-- Strangers who are known to at least two of a member's friends.
suggestFriends :: Network -> Int -> [Int]
suggestFriends net who = Map.keys (Map.filter (>= 2) strangers)
  where
    strangers = Map.withoutKeys (mutualCounts net who) (Set.insert who (friendsOf net who))
