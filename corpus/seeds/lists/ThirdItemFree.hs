module ThirdItemFree where

import Data.List (sortBy)

-- The total when every third item, counting from the dearest, is free.
thirdItemFree :: [Int] -> Int
thirdItemFree = pay . sortBy (flip compare) . filter (> 0)
  where
    pay (a : b : _ : rest) = a + b + pay rest
    pay rest = sum rest
