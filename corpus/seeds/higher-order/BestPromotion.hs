module BestPromotion where

-- The lowest price that any one promotion gives, never below half the list price.
bestPromotion :: [Int -> Int] -> Int -> Int
bestPromotion promotions listPrice =
  max (listPrice `div` 2) (foldr (\promo best -> min best (promo listPrice)) listPrice promotions)
