module CheapestUnlock where

import Data.Maybe (mapMaybe)

data Skill = Skill { skillName :: Char, cost :: Int, learned :: Bool, leadsTo :: [Skill] }
  deriving (Eq, Show)

price :: Skill -> Int
price s = if learned s then 0 else max 1 (cost s)

least :: [Int] -> Maybe Int
least [] = Nothing
least xs = Just (minimum xs)

-- The fewest points that a player must spend to reach a skill.
cheapestUnlock :: Char -> Skill -> Maybe Int
cheapestUnlock goal s
  | skillName s == goal = Just (price s)
  | otherwise = fmap (price s +) (least (mapMaybe (cheapestUnlock goal) (leadsTo s)))
