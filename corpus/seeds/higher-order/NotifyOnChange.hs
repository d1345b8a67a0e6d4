module NotifyOnChange where

import Data.Maybe (catMaybes)

-- The notices to send whenever the watched part of a state changes.
notifyOnChange :: Eq b => (a -> b) -> (b -> b -> Maybe c) -> [a] -> [c]
notifyOnChange watch notice states = catMaybes (zipWith changed views (drop 1 views))
  where
    views = map watch states
    changed old new = if old == new then Nothing else notice old new
