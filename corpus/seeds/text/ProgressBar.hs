module ProgressBar where

-- A twenty-cell progress bar with a percentage.
progressBar :: Integer -> Integer -> String
progressBar done total = "[" ++ take 20 (replicate cells '=' ++ ">" ++ replicate 20 ' ') ++ "] " ++ show percent ++ "%"
  where
    percent = if total <= 0 then 100 else max 0 (min 100 (100 * done `div` total))
    cells = fromInteger percent `div` 5
