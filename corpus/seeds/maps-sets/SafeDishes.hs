module SafeDishes where

import qualified Data.Map as Map
import qualified Data.Set as Set

-- For each guest, the dishes that contain none of that guest's allergens.
safeDishes :: Map.Map String (Set.Set Int) -> Map.Map Char (Set.Set Int) -> Map.Map Char [String]
safeDishes menu = Map.map (\allergens -> Map.keys (Map.filter (Set.disjoint allergens) menu))
