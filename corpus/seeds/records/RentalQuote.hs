module RentalQuote where

data Driver = Driver { age :: Int, yearsLicensed :: Int, claims :: Int } deriving (Eq, Show)

eligible :: Driver -> Bool
eligible d = age d >= 21 && yearsLicensed d >= 1 && claims d < 3

surcharge :: Driver -> Int
surcharge d = (if age d < 25 then 18 else 0) + 7 * max 0 (claims d)

billableDays :: Int -> Int
billableDays days = days - days `div` 7

-- The price of hiring a car for a group of drivers, with every seventh day free.
rentalQuote :: Int -> [Driver] -> Maybe Int
rentalQuote days drivers
  | days < 1 || null drivers || not (all eligible drivers) = Nothing
  | otherwise = Just (billableDays days * (45 + sum (map surcharge drivers)))
