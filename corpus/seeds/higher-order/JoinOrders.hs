module JoinOrders where

-- Pairs each customer with a summary of their orders, or a default if they have none.
joinOrders :: (c -> o -> Bool) -> (o -> Int) -> Int -> [c] -> [o] -> [(c, Int)]
joinOrders placed value none customers orders = map summarise customers
  where
    summarise c = case filter (placed c) orders of
      [] -> (c, none)
      own -> (c, sum (value <$> own))
