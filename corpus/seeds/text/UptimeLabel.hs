module UptimeLabel where

-- The two largest non-zero units of a duration in seconds.
uptimeLabel :: Integer -> String
uptimeLabel seconds
  | seconds <= 0 = "just started"
  | otherwise = unwords (take 2 [show n ++ [u] | (n, u) <- zip [d, h, m, s] "dhms", n /= 0])
  where
    (minutes, s) = seconds `divMod` 60
    (hours, m) = minutes `divMod` 60
    (d, h) = hours `divMod` 24
