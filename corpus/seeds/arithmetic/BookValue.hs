module BookValue where

-- An asset's value after years of losing a fifth, never below its scrap value.
bookValue :: Integer -> Integer -> Int -> Integer
bookValue cost scrap years = foldl (\v _ -> writeDown v) cost [1 .. min 40 years]
  where
    writeDown v = if v <= scrap then v else max scrap (v - v `div` 5)
