module EncodeGreeting where

class Wire a where
  encode :: a -> [Int]

instance Wire Bool where
  encode b = [if b then 1 else 0]

instance Wire Int where
  encode n = [n `div` 256 `mod` 256, n `mod` 256]

instance Wire a => Wire (Maybe a) where
  encode Nothing = [0]
  encode (Just x) = 1 : encode x

instance Wire a => Wire [a] where
  encode xs = encode (length xs) ++ concatMap encode xs

-- The bytes of a handshake, closed by a checksum.
encodeGreeting :: Bool -> Maybe Int -> [Int] -> [Int]
encodeGreeting compress resume versions = payload ++ [sum payload `mod` 256]
  where
    payload = encode compress ++ encode resume ++ encode versions
