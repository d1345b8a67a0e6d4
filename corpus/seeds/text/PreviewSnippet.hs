{-# LANGUAGE OverloadedStrings #-}
module PreviewSnippet where

import Data.Text (Text)
import qualified Data.Text as T

-- A message flattened onto one line and cut to a width with trailing dots.
previewSnippet :: Int -> Text -> Text
previewSnippet width message
  | T.length flat <= width = flat
  | width <= 3 = T.take width flat
  | otherwise = T.stripEnd (T.take (width - 3) flat) <> "..."
  where
    flat = T.unwords (T.words message)
