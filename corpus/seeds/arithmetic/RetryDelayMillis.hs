module RetryDelayMillis where

-- A delay that doubles with each attempt up to a ceiling, plus a little jitter.
retryDelayMillis :: Int -> Int -> Int
retryDelayMillis attempt seed =
  let base = min 30000 (100 * 2 ^ max 0 (min 12 attempt))
      jitter = seed `mod` (base `div` 4 + 1)
  in base + jitter
