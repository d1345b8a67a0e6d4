module OverdraftCharges where

-- The fees for each time that a run of transactions takes a balance below zero.
overdraftCharges :: Integer -> [Integer] -> Integer
overdraftCharges opening moves = sum [15 | (before, after) <- zip balances (drop 1 balances), before >= 0, after < 0]
  where
    balances = scanl (+) opening moves
