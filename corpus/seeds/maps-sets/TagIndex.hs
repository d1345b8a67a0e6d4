module TagIndex where

import qualified Data.Map as Map
import qualified Data.Set as Set

-- Turns the tags of each photo into the photos of each non-empty tag.
tagIndex :: Map.Map Int [String] -> Map.Map String (Set.Set Int)
tagIndex = Map.foldrWithKey addPhoto Map.empty
  where
    addPhoto photo tags index = foldr (addTag photo) index tags
    addTag _ "" index = index
    addTag photo tag index = Map.insertWith Set.union tag (Set.singleton photo) index
