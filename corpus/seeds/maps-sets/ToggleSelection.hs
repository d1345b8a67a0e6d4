module ToggleSelection where

import qualified Data.Set as Set

-- Selects all the visible rows, or clears them if they are all selected already.
toggleSelection :: Ord a => [a] -> Set.Set a -> Set.Set a
toggleSelection visible selected =
  let rows = Set.fromList visible
  in if rows `Set.isSubsetOf` selected
       then Set.difference selected rows
       else Set.union selected rows
