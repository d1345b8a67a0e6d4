module MealNutrition where

import Data.Semigroup (stimesMonoid)

data Nutrition = Nutrition { kcal :: Int, protein :: Int } deriving (Eq, Show)

instance Semigroup Nutrition where
  a <> b = Nutrition (kcal a + kcal b) (protein a + protein b)

instance Monoid Nutrition where
  mempty = Nutrition 0 0

servings :: Int -> Nutrition -> Nutrition
servings n = stimesMonoid (max 0 (min 12 n))

known :: [(Char, Nutrition)] -> Char -> Nutrition
known table food = maybe mempty id (lookup food table)

-- What a meal adds up to, counting at most twelve servings of each food.
mealNutrition :: [(Char, Nutrition)] -> [(Char, Int)] -> Nutrition
mealNutrition table = foldMap (\(food, n) -> servings n (known table food))
