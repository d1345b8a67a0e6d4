module LoanBalanceAfter where

interest :: Integer -> Integer -> Integer
interest basisPoints balance = (balance * basisPoints + 60000) `div` 120000

month :: Integer -> Integer -> Integer -> Integer
month basisPoints payment balance = max 0 (balance + interest basisPoints balance - payment)

-- What is still owed after some monthly payments, for up to thirty years.
loanBalanceAfter :: Int -> Integer -> Integer -> Integer -> Integer
loanBalanceAfter months basisPoints payment = go (min 360 months)
  where
    rate = max 0 (min 5000 basisPoints)
    go n balance
      | n <= 0 || balance <= 0 = balance
      | otherwise = go (n - 1) (month rate payment balance)
