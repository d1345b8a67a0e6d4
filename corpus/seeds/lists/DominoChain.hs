module DominoChain where

-- Lays dominoes in order from an open end, flipping as needed and skipping misfits.
dominoChain :: Int -> [(Int, Int)] -> [(Int, Int)]
dominoChain _ [] = []
dominoChain end ((a, b) : hand)
  | a == end = (a, b) : dominoChain b hand
  | b == end = (b, a) : dominoChain a hand
  | otherwise = dominoChain end hand
