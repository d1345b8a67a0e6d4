module StructSize where

alignUp :: Int -> Int -> Int
alignUp boundary n = (n + boundary - 1) `div` boundary * boundary

alignmentOf :: Int -> Int
alignmentOf size
  | size >= 8 = 8
  | size >= 4 = 4
  | size >= 2 = 2
  | otherwise = 1

-- The bytes that a record takes up once its fields are padded into alignment.
structSize :: [Int] -> Int
structSize sizes = alignUp (maximum (1 : map alignmentOf fields)) end
  where
    fields = filter (> 0) sizes
    end = foldl (\offset size -> alignUp (alignmentOf size) offset + size) 0 fields
