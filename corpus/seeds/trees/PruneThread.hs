module PruneThread where

import Data.Maybe (mapMaybe)

data Comment = Comment { body :: String, votes :: Int, replies :: [Comment] } deriving (Eq, Show)

-- Removes downvoted comments, leaving a stub where good replies hang from one.
pruneThread :: Int -> Comment -> Maybe Comment
pruneThread threshold c
  | votes c >= threshold = Just c { replies = kept }
  | null kept = Nothing
  | otherwise = Just (Comment "[hidden]" 0 kept)
  where
    kept = mapMaybe (pruneThread threshold) (replies c)
