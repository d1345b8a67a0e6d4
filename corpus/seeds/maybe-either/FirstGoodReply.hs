module FirstGoodReply where

data Failure = Timeout | Busy | Forbidden deriving (Eq, Show)

-- The outcome of retrying a request, giving up at once when it is forbidden.
firstGoodReply :: Int -> [Either Failure a] -> Either Failure a
firstGoodReply _ [] = Left Timeout
firstGoodReply retries (reply : later) = case reply of
  Right body -> Right body
  Left Forbidden -> Left Forbidden
  Left failure
    | retries > 0 -> firstGoodReply (retries - 1) later
    | otherwise -> Left failure
