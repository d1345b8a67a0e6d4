module FillBuyOrder where

import qualified Data.Map as Map

-- Buys from the cheapest offers up to a price limit, giving the cost and what remains.
fillBuyOrder :: Integer -> Integer -> Map.Map Integer Integer -> (Integer, Map.Map Integer Integer)
fillBuyOrder limit = go 0
  where
    go spent wanted book = case Map.minViewWithKey book of
      Just ((price, size), rest)
        | wanted > 0 && price <= limit ->
            if size > wanted
              then (spent + price * wanted, Map.insert price (size - wanted) rest)
              else go (spent + price * size) (wanted - size) rest
      _ -> (spent, book)
