module AttackDamage where

data Element = Fire | Water | Plant deriving (Eq, Show)

data Fighter = Fighter { element :: Element, power :: Int, armour :: Int, guarding :: Bool }
  deriving (Eq, Show)

beats :: Element -> Element -> Bool
beats a b = (a, b) `elem` [(Fire, Plant), (Plant, Water), (Water, Fire)]

effectiveArmour :: Fighter -> Int
effectiveArmour f = if guarding f then 2 * armour f else armour f

-- The damage of one blow, which is always at least one point.
attackDamage :: Fighter -> Fighter -> Int
attackDamage attacker target = max 1 (raw - effectiveArmour target)
  where
    raw
      | element attacker `beats` element target = 2 * power attacker
      | element target `beats` element attacker = power attacker `div` 2
      | otherwise = power attacker
