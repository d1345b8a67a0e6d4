module SettleLayout where

-- Repeats a layout pass until nothing moves, giving up after ten passes.
settleLayout :: Eq a => (a -> a) -> a -> Either a (Int, a)
settleLayout pass = go 0
  where
    go n x
      | n >= 10 = Left x
      | next == x = Right (n, x)
      | otherwise = go (n + 1) next
      where
        next = pass x
