module DecodeFrames where

-- Splits a stream into length-prefixed frames, or says what is wrong with it.
decodeFrames :: [Int] -> Either String [[Int]]
decodeFrames [] = Right []
decodeFrames (0 : rest) = decodeFrames rest
decodeFrames (n : rest)
  | n < 0 = Left "negative length"
  | length body < n = Left "truncated"
  | otherwise = (body :) <$> decodeFrames more
  where
    (body, more) = splitAt n rest
