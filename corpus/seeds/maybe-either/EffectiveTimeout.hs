module EffectiveTimeout where

import Control.Applicative ((<|>))
import Control.Monad (mfilter)
import Data.Maybe (fromMaybe)

-- The first positive timeout among flag, environment and file, at most an hour.
effectiveTimeout :: Maybe Int -> Maybe Int -> Maybe Int -> Int
effectiveTimeout flag env file = min 3600 (fromMaybe 30 (usable flag <|> usable env <|> usable file))
  where
    usable = mfilter (> 0)
