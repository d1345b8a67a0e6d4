module FenceLength where

import qualified Data.Set as Set

sides :: (Int, Int) -> [(Int, Int)]
sides (x, y) = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]

exposed :: Set.Set (Int, Int) -> (Int, Int) -> Int
exposed closed = length . filter (`Set.notMember` closed) . sides

-- The fence panels around a farm's pasture, where ponds need no fence.
fenceLength :: Set.Set (Int, Int) -> Set.Set (Int, Int) -> Int
fenceLength pasture ponds = Set.foldl' (\n cell -> n + exposed closed cell) 0 dry
  where
    closed = Set.union pasture ponds
    dry = pasture Set.\\ ponds
