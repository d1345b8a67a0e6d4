module UnmatchedPayments where

import Data.List (delete)

-- The bank entries missing from the books, and the book entries missing from the bank.
unmatchedPayments :: [Integer] -> [Integer] -> ([Integer], [Integer])
unmatchedPayments bank books = foldl tick ([], filter (/= 0) books) bank
  where
    tick (strays, open) 0 = (strays, open)
    tick (strays, open) amount
      | amount `elem` open = (strays, delete amount open)
      | otherwise = (strays ++ [amount], open)
