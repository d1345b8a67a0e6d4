module SettingsDiff where

import qualified Data.Map as Map

data Change v = Added v | Removed v | Changed v v deriving (Eq, Show)

-- What happened to each setting that differs between two configurations.
settingsDiff :: (Ord k, Eq v) => Map.Map k v -> Map.Map k v -> Map.Map k (Change v)
settingsDiff old new = Map.unions [added, removed, changed]
  where
    added = Map.map Added (Map.difference new old)
    removed = Map.map Removed (Map.difference old new)
    changed = Map.mapMaybe id (Map.intersectionWith edit old new)
    edit a b = if a == b then Nothing else Just (Changed a b)
