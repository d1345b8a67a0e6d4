{-# LANGUAGE OverloadedStrings #-}
module QuoteForReply where

import qualified Data.Text as T

-- Quotes an email for a reply, leaving out its signature and deeply nested quotes.
quoteForReply :: T.Text -> T.Text
quoteForReply = T.unlines . map quote . filter shallow . takeWhile (/= "--") . T.lines
  where
    shallow = not . T.isPrefixOf ">>"
    quote line
      | T.null line || ">" `T.isPrefixOf` line = T.cons '>' line
      | otherwise = "> " <> line
