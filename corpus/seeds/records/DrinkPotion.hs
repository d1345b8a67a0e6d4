module DrinkPotion where

data Hero = Hero { health :: Int, maxHealth :: Int, potions :: Int }
  deriving (Eq, Show)

-- Uses up a potion to heal a hero who is wounded but alive.
drinkPotion :: Int -> Hero -> Hero
drinkPotion strength hero
  | potions hero <= 0 = hero
  | health hero <= 0 = hero
  | health hero >= maxHealth hero = hero
  | otherwise = hero { health = healed, potions = potions hero - 1 }
  where
    healed = min (maxHealth hero) (health hero + max 0 strength)
