module ShadeMask where

type Region = (Int, Int) -> Bool

moved :: Int -> Region -> Region
moved d region (x, y) = region (x - d, y - d)

minus :: Region -> Region -> Region
minus a b p = a p && not (b p)

-- Draws a four-by-four icon with a drop shadow.
shadeMask :: ((Int, Int) -> Bool) -> Int -> [String]
shadeMask shape depth = [[pixel (x, y) | x <- [0 .. 3]] | y <- [0 .. 3]]
  where
    pixel p
      | (moved depth shape `minus` shape) p = '+'
      | shape p = '#'
      | otherwise = '.'
