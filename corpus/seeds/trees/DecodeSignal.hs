module DecodeSignal where

data Code a = Symbol a | Branch (Code a) (Code a) deriving (Eq, Show)

-- Decodes bits with a prefix code, also telling whether they ended between symbols.
decodeSignal :: Code a -> [Bool] -> ([a], Bool)
decodeSignal (Symbol _) bits = ([], null bits)
decodeSignal root bits = go root True bits
  where
    go (Symbol s) _ rest = let (out, clean) = go root True rest in (s : out, clean)
    go (Branch _ _) fresh [] = ([], fresh)
    go (Branch zero one) _ (b : rest) = go (if b then one else zero) False rest
