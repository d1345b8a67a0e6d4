module ImportBatch where

import Data.Either (partitionEithers)

-- Accepts the good rows of an import unless more than a quarter are bad.
importBatch :: [Either e a] -> Either [e] [a]
importBatch rows =
  let (bad, good) = partitionEithers rows
  in if 4 * length bad > length rows then Left bad else Right good
