module SalesPivot where

import qualified Data.Map as Map

quarterOf :: Int -> Maybe Int
quarterOf month
  | month >= 1 && month <= 12 = Just ((month + 2) `div` 3)
  | otherwise = Nothing

merge :: [(Char, Map.Map Int Integer)] -> Map.Map Char (Map.Map Int Integer)
merge = Map.fromListWith (Map.unionWith (+))

-- Sales by region and quarter, ignoring rows with an impossible month.
salesPivot :: [(Char, Int, Integer)] -> Map.Map Char (Map.Map Int Integer)
salesPivot rows =
  merge [(region, Map.singleton q cents) | (region, month, cents) <- rows, Just q <- [quarterOf month]]
