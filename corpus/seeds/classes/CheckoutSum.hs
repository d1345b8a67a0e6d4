module CheckoutSum where

class Priced a where
  price :: a -> Integer

data Goods = Goods Integer Integer deriving (Eq, Show)

data Delivery = Collect | Courier Integer deriving (Eq, Show)

instance Priced Goods where
  price (Goods each n) = each * max 0 n

instance Priced Delivery where
  price Collect = 0
  price (Courier km) = 300 + 20 * max 0 (km - 5)

instance Priced a => Priced [a] where
  price = sum . map price

-- The cost of an order, with free delivery from fifty euros.
checkoutSum :: [Goods] -> Delivery -> Integer
checkoutSum goods delivery
  | price goods >= 5000 = price goods
  | otherwise = price goods + price delivery
