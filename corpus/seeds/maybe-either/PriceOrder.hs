module PriceOrder where

data Problem = NoSuchDish String | SoldOut String deriving (Eq, Show)

findDish :: [(String, Maybe Int)] -> String -> Either Problem Int
findDish menu dish = case lookup dish menu of
  Nothing -> Left (NoSuchDish dish)
  Just Nothing -> Left (SoldOut dish)
  Just (Just cents) -> Right cents

withService :: [Int] -> Int
withService prices
  | length prices >= 6 = sum prices + sum prices `div` 8
  | otherwise = sum prices

-- The bill for a table, with a service charge on orders of six dishes or more.
priceOrder :: [(String, Maybe Int)] -> [String] -> Either Problem Int
priceOrder menu = fmap withService . traverse (findDish menu)
