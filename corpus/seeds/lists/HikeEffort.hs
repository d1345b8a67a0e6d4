module HikeEffort where

legs :: [Int] -> [Int]
legs heights = zipWith (-) (drop 1 heights) heights

minutesFor :: Int -> Int
minutesFor rise
  | rise > 0 = 12 + rise `div` 10
  | rise < -150 = 12 + negate rise `div` 30
  | otherwise = 12

-- The total climb and walking time of a route with a height at every kilometre.
hikeEffort :: [Int] -> (Int, Int)
hikeEffort heights = (sum (filter (> 0) (legs heights)), sum (map minutesFor (legs heights)))
