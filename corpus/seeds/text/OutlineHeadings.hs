module OutlineHeadings where

import qualified Data.Text as T

depthOf :: T.Text -> Int
depthOf = T.length . T.takeWhile (== '#')

titleOf :: T.Text -> T.Text
titleOf = T.strip . T.dropAround (== '#')

-- The level and title of each heading in a document, down to a given level.
outlineHeadings :: Int -> T.Text -> [(Int, T.Text)]
outlineHeadings deepest document =
  [ (depthOf line, titleOf line)
  | line <- T.lines document
  , depthOf line >= 1
  , depthOf line <= deepest
  , not (T.null (titleOf line))
  ]
