module IncomeTaxDue where

slice :: Integer -> Integer -> Integer -> Integer
slice lo hi income = max 0 (min hi income - lo)

allowance :: Integer -> Integer
allowance income = max 0 (12000 - max 0 (income - 100000) `div` 2)

-- Tax in three bands, after an allowance that tapers away for high earners.
incomeTaxDue :: Integer -> Integer
incomeTaxDue income = (20 * slice 0 38000 t + 40 * slice 38000 125000 t + 45 * max 0 (t - 125000)) `div` 100
  where
    t = income - allowance income
