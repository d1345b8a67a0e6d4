module WireTransfer where

import Control.Monad (when)

data Refusal = UnknownAccount Int | SameAccount | BadAmount | Short Integer
  deriving (Eq, Show)

balanceOf :: [(Int, Integer)] -> Int -> Either Refusal Integer
balanceOf book k = maybe (Left (UnknownAccount k)) Right (lookup k book)

feeFor :: Integer -> Integer
feeFor cents = max 25 (cents `div` 200)

-- The two balances after a transfer whose fee the sender pays.
wireTransfer :: [(Int, Integer)] -> Int -> Int -> Integer -> Either Refusal (Integer, Integer)
wireTransfer book from to cents = do
  when (from == to) (Left SameAccount)
  when (cents <= 0) (Left BadAmount)
  source <- balanceOf book from
  target <- balanceOf book to
  let after = source - cents - feeFor cents
  when (after < 0) (Left (Short (negate after)))
  pure (after, target + cents)
