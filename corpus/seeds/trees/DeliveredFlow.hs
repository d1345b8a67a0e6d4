module DeliveredFlow where

data Pipe = Tap Int | Valve Bool Pipe | Tee Int Pipe Pipe deriving (Eq, Show)

-- The water that reaches the taps, the left branch of each tee drawing first.
deliveredFlow :: Int -> Pipe -> Int
deliveredFlow supply pipe
  | supply <= 0 = 0
  | otherwise = case pipe of
      Tap demand -> min supply (max 0 demand)
      Valve open rest -> if open then deliveredFlow supply rest else 0
      Tee bore l r ->
        let available = min supply bore
            first = deliveredFlow available l
        in first + deliveredFlow (available - first) r
