module OnCallRota where

-- Assigns days to people in turn; someone who is away is skipped and stays next in line.
onCallRota :: [Char] -> [[Char]] -> [Maybe Char]
onCallRota _ [] = []
onCallRota queue (away : days) = case span (`elem` away) queue of
  (skipped, p : rest) -> Just p : onCallRota (skipped ++ rest ++ [p]) days
  (_, []) -> Nothing : onCallRota queue days
