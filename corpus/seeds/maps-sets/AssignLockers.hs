module AssignLockers where

import qualified Data.Set as Set

-- Gives each pupil the nearest free locker at or above the one wished for.
assignLockers :: Set.Set Int -> [Int] -> [Maybe Int]
assignLockers _ [] = []
assignLockers free (wish : wishes) = case Set.lookupGE wish free of
  Just n -> Just n : assignLockers (Set.delete n free) wishes
  Nothing -> Nothing : assignLockers free wishes
