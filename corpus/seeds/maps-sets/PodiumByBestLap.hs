module PodiumByBestLap where

import Data.List (sortOn)
import qualified Data.Map as Map

bestLaps :: [(String, Int)] -> Map.Map String Int
bestLaps = Map.fromListWith min . filter ((> 0) . snd)

penalise :: Map.Map String Int -> Map.Map String Int -> Map.Map String Int
penalise penalties = Map.mapWithKey (\driver t -> t + Map.findWithDefault 0 driver penalties)

-- The three drivers with the fastest laps once penalties are added.
podiumByBestLap :: Map.Map String Int -> [(String, Int)] -> [String]
podiumByBestLap penalties = map fst . take 3 . sortOn snd . Map.toList . penalise penalties . bestLaps
