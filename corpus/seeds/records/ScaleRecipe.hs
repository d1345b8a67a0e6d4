module ScaleRecipe where

data Unit = Grams | Millilitres | Pieces deriving (Eq, Show)

data Ingredient = Ingredient { label :: String, amount :: Integer, unit :: Unit }
  deriving (Eq, Show)

-- Rescales a recipe for another number of diners, rounding whole pieces up.
scaleRecipe :: Integer -> Integer -> [Ingredient] -> [Ingredient]
scaleRecipe serves wanted ingredients
  | serves <= 0 || wanted <= 0 = []
  | otherwise = map scale ingredients
  where
    scale i = case unit i of
      Pieces -> i { amount = (amount i * wanted + serves - 1) `div` serves }
      _ -> i { amount = amount i * wanted `div` serves }
