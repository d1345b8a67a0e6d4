module TokenBucket where

import Control.Monad.State (State, evalState, get, put)

refill :: Integer -> Integer -> (Integer, Integer) -> (Integer, Integer)
refill burst now (tokens, seen) = (min burst (tokens + max 0 (now - seen)), max now seen)

admit :: Integer -> (Integer, Integer) -> State (Integer, Integer) Bool
admit burst (now, cost) = do
  (tokens, seen) <- refill burst now <$> get
  let ok = cost >= 0 && cost <= tokens
  put (if ok then tokens - cost else tokens, seen)
  return ok

-- Which timed requests get through a limiter that regains a token each second.
tokenBucket :: Integer -> [(Integer, Integer)] -> [Bool]
tokenBucket burst requests = evalState (mapM (admit burst) requests) (burst, 0)
