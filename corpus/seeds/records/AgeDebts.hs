module AgeDebts where

data Bill = Bill { billedOn :: Int, owed :: Integer } deriving (Eq, Show)

data Ageing = Ageing { current :: Integer, late :: Integer, doubtful :: Integer }
  deriving (Eq, Show)

-- Sums outstanding bills into buckets by how old they are.
ageDebts :: Int -> [Bill] -> Ageing
ageDebts today = foldr place (Ageing 0 0 0)
  where
    place (Bill day cents) acc
      | cents <= 0 = acc
      | today - day > 90 = acc { doubtful = doubtful acc + cents }
      | today - day > 30 = acc { late = late acc + cents }
      | otherwise = acc { current = current acc + cents }
