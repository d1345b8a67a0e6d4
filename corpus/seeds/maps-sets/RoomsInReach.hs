module RoomsInReach where

import qualified Data.Map as Map
import qualified Data.Set as Set

-- The rooms of a dungeon that can be entered without passing a locked one.
roomsInReach :: Map.Map Int [Int] -> Set.Set Int -> Int -> Set.Set Int
roomsInReach doors locked start = go Set.empty [start]
  where
    go seen [] = seen
    go seen (r : queue)
      | r `Set.member` seen || r `Set.member` locked = go seen queue
      | otherwise = go (Set.insert r seen) (Map.findWithDefault [] r doors ++ queue)
