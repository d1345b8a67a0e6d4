module SpendWhileAffordable where

-- Goes down a wish list buying whatever the remaining budget allows.
spendWhileAffordable :: (a -> Integer) -> Integer -> [a] -> ([a], Integer)
spendWhileAffordable price budget wishes = foldr consider (\left -> ([], left)) wishes budget
  where
    consider wish continue left
      | price wish <= left = let (bought, end) = continue (left - price wish) in (wish : bought, end)
      | otherwise = continue left
