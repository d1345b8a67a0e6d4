{-# LANGUAGE OverloadedStrings #-}
module RouteCaptures where

import Data.Text (Text)
import qualified Data.Text as T

segments :: Text -> [Text]
segments = filter (not . T.null) . T.splitOn "/"

match :: [Text] -> [Text] -> Maybe [(Text, Text)]
match [] [] = Just []
match ["*"] rest = Just [("*", T.intercalate "/" rest)]
match (p : ps) (s : ss) = case T.stripPrefix ":" p of
  Just name -> ((name, s) :) <$> match ps ss
  Nothing -> if p == s then match ps ss else Nothing
match _ _ = Nothing

-- The values that a path gives to the placeholders of a route, if it fits.
routeCaptures :: Text -> Text -> Maybe [(Text, Text)]
routeCaptures route path = match (segments route) (segments path)
