module SharedCosts where

import qualified Data.Map as Map

-- Everyone's net position after bills that a payer splits among some guests.
sharedCosts :: [(Char, Integer, [Char])] -> Map.Map Char Integer
sharedCosts = Map.filter (/= 0) . Map.fromListWith (+) . concatMap postings
  where
    postings (_, _, []) = []
    postings (payer, cents, guests) =
      let n = toInteger (length guests)
          each = cents `div` n
      in (payer, each * n) : [(g, negate each) | g <- guests]
