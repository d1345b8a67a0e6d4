module PlayerControls where

data Control = Toggle | Skip | Back | Tick deriving (Eq, Show)

data Player = Player { playing :: Bool, track :: Int, second :: Int } deriving (Eq, Show)

-- A music player after one control, for an album of equally long tracks.
playerControls :: Int -> Int -> Player -> Control -> Player
playerControls tracks duration p control = case control of
  Toggle -> p { playing = not (playing p) }
  Skip -> advance
  Back | second p > 3 || track p <= 1 -> p { second = 0 }
       | otherwise -> p { track = track p - 1, second = 0 }
  Tick | not (playing p) -> p
       | second p + 1 >= duration -> advance
       | otherwise -> p { second = second p + 1 }
  where
    advance = if track p >= tracks then Player False 1 0 else p { track = track p + 1, second = 0 }
