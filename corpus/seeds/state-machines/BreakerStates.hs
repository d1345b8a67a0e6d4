module BreakerStates where

data Breaker = Closed Int | Open Int | Probing deriving (Eq, Show)

-- The states of a circuit breaker as calls succeed or fail.
breakerStates :: Int -> [Bool] -> [Breaker]
breakerStates tolerance = scanl step (Closed 0)
  where
    step (Closed _) True = Closed 0
    step (Closed n) False = if n + 1 >= tolerance then Open 2 else Closed (n + 1)
    step (Open wait) _ = if wait > 1 then Open (wait - 1) else Probing
    step Probing ok = if ok then Closed 0 else Open 4
