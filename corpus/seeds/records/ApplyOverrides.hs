module ApplyOverrides where

import Data.Maybe (fromMaybe)

data Config = Config { port :: Int, workers :: Int, verbose :: Bool } deriving (Eq, Show)

data Override = Override { newPort :: Maybe Int, newWorkers :: Maybe Int, quiet :: Bool }
  deriving (Eq, Show)

-- Applies overrides in order, always leaving at least one worker.
applyOverrides :: Config -> [Override] -> Config
applyOverrides = foldl step
  where
    step c o = Config
      { port = fromMaybe (port c) (newPort o)
      , workers = max 1 (fromMaybe (workers c) (newWorkers o))
      , verbose = verbose c && not (quiet o)
      }
