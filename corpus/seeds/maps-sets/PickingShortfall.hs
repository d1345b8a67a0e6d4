module PickingShortfall where

import qualified Data.Map as Map

-- The units of each ordered product that the warehouse cannot supply.
pickingShortfall :: Map.Map Int Int -> [(Int, Int)] -> Map.Map Int Int
pickingShortfall stock order = Map.filter (> 0) (Map.mapWithKey missing wanted)
  where
    wanted = Map.fromListWith (+) order
    missing item n = n - Map.findWithDefault 0 item stock
