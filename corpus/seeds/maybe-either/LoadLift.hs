module LoadLift where

import Control.Monad (foldM)

-- The total weight in a goods lift, or the position of the first crate refused.
loadLift :: Int -> [Int] -> Either Int Int
loadLift limit crates = foldM add 0 (zip [1 ..] crates)
  where
    add total (position, kilos)
      | kilos <= 0 || kilos > limit - total = Left position
      | otherwise = Right (total + kilos)
