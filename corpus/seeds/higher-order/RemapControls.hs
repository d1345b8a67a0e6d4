module RemapControls where

override :: Eq k => (k -> v) -> (k, v) -> k -> v
override base (key, value) k = if k == key then value else base k

swapped :: Eq k => (k, k) -> k -> k
swapped (a, b) k
  | k == a = b
  | k == b = a
  | otherwise = k

-- The actions for some button presses, with custom bindings and two buttons swapped.
remapControls :: (Char -> Int) -> [(Char, Int)] -> (Char, Char) -> String -> [Int]
remapControls defaults custom pair = filter (/= 0) . map (foldl override defaults custom . swapped pair)
