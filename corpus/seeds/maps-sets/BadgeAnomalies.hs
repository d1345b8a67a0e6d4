module BadgeAnomalies where

import qualified Data.Set as Set

-- Badges that entered while inside or left while outside, in order of offence.
badgeAnomalies :: [(Int, Bool)] -> [Int]
badgeAnomalies = reverse . snd . foldl swipe (Set.empty, [])
  where
    swipe (inside, odd') (badge, entering)
      | entering == Set.member badge inside = (inside, badge : odd')
      | entering = (Set.insert badge inside, odd')
      | otherwise = (Set.delete badge inside, odd')
