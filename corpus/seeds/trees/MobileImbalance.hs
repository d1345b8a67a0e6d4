module MobileImbalance where

data Mobile = Bauble Integer | Rod Integer Mobile Integer Mobile deriving (Eq, Show)

weight :: Mobile -> Integer
weight (Bauble grams) = grams
weight (Rod _ l _ r) = 5 + weight l + weight r

torque :: Integer -> Mobile -> Integer
torque arm m = abs arm * weight m

-- The worst difference in turning force on any rod of a hanging decoration.
mobileImbalance :: Mobile -> Integer
mobileImbalance (Bauble _) = 0
mobileImbalance (Rod a l b r) =
  abs (torque a l - torque b r) `max` mobileImbalance l `max` mobileImbalance r
