module CheckboxState where

data Option = Choice Bool | Group [Option] deriving (Eq, Show)

data Tick = Clear | Partial | Full deriving (Eq, Show)

-- How the box at the top of a nested list of options is drawn.
checkboxState :: Option -> Tick
checkboxState (Choice on) = if on then Full else Clear
checkboxState (Group options)
  | all (== Clear) ticks = Clear
  | all (== Full) ticks = Full
  | otherwise = Partial
  where
    ticks = checkboxState <$> options
