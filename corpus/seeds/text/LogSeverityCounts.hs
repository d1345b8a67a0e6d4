module LogSeverityCounts where

import qualified Data.Text as T

-- The numbers of error and warning lines in a log whose lines start with E: or W:.
logSeverityCounts :: T.Text -> (Int, Int)
logSeverityCounts contents = (tagged 'E', tagged 'W')
  where
    heads = map (T.unpack . T.toUpper . T.take 2 . T.stripStart) (T.lines contents)
    tagged c = length (filter (== [c, ':']) heads)
