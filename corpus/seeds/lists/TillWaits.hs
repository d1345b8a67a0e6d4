module TillWaits where

import Data.List (insert)

-- How long each shopper in one queue waits for the first of up to six tills.
tillWaits :: Int -> [Int] -> [Int]
tillWaits tills = serve (replicate (min 6 tills) 0)
  where
    serve (free : others) (job : queue) = free : serve (insert (free + max 0 job) others) queue
    serve _ _ = []
