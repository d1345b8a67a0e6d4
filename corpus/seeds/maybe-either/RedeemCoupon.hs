module RedeemCoupon where

data Coupon = PercentOff Int | AmountOff Int Int | Expired deriving (Eq, Show)

-- The basket total after an optional coupon, or why the coupon is refused.
redeemCoupon :: Maybe Coupon -> Int -> Either String Int
redeemCoupon Nothing total = Right total
redeemCoupon (Just coupon) total = case coupon of
  Expired -> Left "expired"
  PercentOff p
    | p < 1 || p > 100 -> Left "invalid"
    | otherwise -> Right (total - total * p `div` 100)
  AmountOff cents threshold
    | total < threshold -> Left ("spend " ++ show (threshold - total) ++ " more")
    | otherwise -> Right (max 0 (total - cents))
