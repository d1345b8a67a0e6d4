module NumberUploads where

import Data.List (mapAccumL)
import qualified Data.Map as Map

-- Labels repeated upload names with a copy number, leaving reserved ones numbered too.
numberUploads :: [String] -> [String] -> [(String, Maybe Int)]
numberUploads reserved = snd . mapAccumL visit (Map.fromList [(r, 1) | r <- reserved])
  where
    visit seen file =
      let earlier = Map.lookup file seen
      in (Map.insert file (maybe 1 (+ 1) earlier) seen, (file, earlier))
