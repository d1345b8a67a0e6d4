module ReceiptLine where

money :: Integer -> String
money cents = sign ++ show whole ++ "." ++ (if part < 10 then "0" else "") ++ show part
  where
    (whole, part) = abs cents `divMod` 100
    sign = if cents < 0 then "-" else ""

dots :: Int -> String
dots n = replicate (max 1 n) '.'

-- An item and its price joined by dots to fill a till roll of 10 to 60 columns.
receiptLine :: Int -> String -> Integer -> String
receiptLine columns item cents = name ++ dots (width - length name - length price) ++ price
  where
    width = max 10 (min 60 columns)
    price = money cents
    name = take (width - length price - 1) item
