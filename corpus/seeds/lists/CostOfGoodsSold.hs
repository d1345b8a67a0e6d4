module CostOfGoodsSold where

-- The cost of selling units from the oldest lots first, and the lots that remain.
costOfGoodsSold :: Integer -> [(Integer, Integer)] -> (Integer, [(Integer, Integer)])
costOfGoodsSold _ [] = (0, [])
costOfGoodsSold sold lots@((units, each) : newer)
  | sold <= 0 = (0, lots)
  | sold < units = (sold * each, (units - sold, each) : newer)
  | otherwise = (units * each + cost, left)
  where
    (cost, left) = costOfGoodsSold (sold - units) newer
