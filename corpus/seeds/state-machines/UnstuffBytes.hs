module UnstuffBytes where

data Mode = Hunting | Body [Int] | Escaped [Int] deriving (Eq, Show)

-- The packets on a serial line, where 0 marks their edges and 1 escapes the next byte.
unstuffBytes :: [Int] -> [[Int]]
unstuffBytes = go Hunting
  where
    go _ [] = []
    go Hunting (b : bs) = go (if b == 0 then Body [] else Hunting) bs
    go (Body []) (0 : bs) = go (Body []) bs
    go (Body acc) (0 : bs) = reverse acc : go (Body []) bs
    go (Body acc) (1 : bs) = go (Escaped acc) bs
    go (Body acc) (b : bs) = go (Body (b : acc)) bs
    go (Escaped acc) (b : bs) = if b == 2 || b == 3 then go (Body (b - 2 : acc)) bs else go Hunting bs
