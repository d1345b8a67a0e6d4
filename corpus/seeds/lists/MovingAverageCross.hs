module MovingAverageCross where

mean :: [Double] -> Double
mean xs = if null xs then 0 else sum xs / fromIntegral (length xs)

latest :: Int -> [Double] -> [Double]
latest n = take n . reverse

-- Whether the last three prices average above, below or level with the last eight.
movingAverageCross :: [Double] -> Ordering
movingAverageCross prices
  | length prices < 4 = EQ
  | otherwise = compare (mean (latest 3 prices)) (mean (latest 8 prices))
