module InvoiceTotal where

data Line = Line { unitCents :: Integer, quantity :: Integer, taxable :: Bool }
  deriving (Eq, Show)

lineNet :: Line -> Integer
lineNet l = unitCents l * quantity l

lineTax :: Integer -> Line -> Integer
lineTax percent l
  | taxable l = lineNet l * percent `div` 100
  | otherwise = 0

-- The amount due on an invoice, with tax rounded down on each line.
invoiceTotal :: Integer -> [Line] -> Integer
invoiceTotal percent ls = sum (map lineNet ls) + sum (map (lineTax percent) ls)
