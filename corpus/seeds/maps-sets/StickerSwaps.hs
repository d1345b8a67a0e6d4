module StickerSwaps where

import qualified Data.Map as Map
import qualified Data.Set as Set

spares :: Map.Map Int Int -> Set.Set Int
spares = Map.keysSet . Map.filter (> 1)

owned :: Map.Map Int Int -> Set.Set Int
owned = Map.keysSet . Map.filter (> 0)

offers :: Map.Map Int Int -> Map.Map Int Int -> [Int]
offers giver taker = Set.toList (spares giver `Set.difference` owned taker)

-- One-for-one swaps in which both collectors give a spare and gain a new sticker.
stickerSwaps :: Map.Map Int Int -> Map.Map Int Int -> [(Int, Int)]
stickerSwaps mine yours = zip (offers mine yours) (offers yours mine)
