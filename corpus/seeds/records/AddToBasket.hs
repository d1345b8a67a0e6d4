module AddToBasket where

data Entry = Entry { productId :: Int, count :: Int, giftWrap :: Bool } deriving (Eq, Show)

-- Adds an entry to a basket, merging it with a like one and dropping it at zero.
addToBasket :: Entry -> [Entry] -> [Entry]
addToBasket new [] = [new | count new > 0]
addToBasket new (e : es)
  | productId e /= productId new || giftWrap e /= giftWrap new = e : addToBasket new es
  | total > 0 = e { count = min 99 total } : es
  | otherwise = es
  where
    total = count e + count new
