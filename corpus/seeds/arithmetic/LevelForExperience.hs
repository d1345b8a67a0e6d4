module LevelForExperience where

-- A player's level, at most fifty, and the points gained towards the next.
levelForExperience :: Int -> (Int, Int)
levelForExperience = climb 1 100 . max 0
  where
    climb level needed xp
      | level >= 50 = (50, 0)
      | xp < needed = (level, xp)
      | otherwise = climb (level + 1) (needed + needed `div` 5) (xp - needed)
