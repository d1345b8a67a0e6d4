{-# LANGUAGE LambdaCase #-}
module GuardBehaviour where

data Mood = Patrol | Suspicious Int | Chase | Flee deriving (Eq, Show)

-- A castle guard's next mood, from his health and how far off he sees the player.
guardBehaviour :: Int -> Maybe Int -> Mood -> Mood
guardBehaviour health sighting = \case
  Flee | health < 50 -> Flee
  _ | health < 20, Just _ <- sighting -> Flee
  Chase -> maybe (Suspicious 3) (const Chase) sighting
  Suspicious n -> case sighting of
    Just _ -> Chase
    Nothing -> if n > 0 then Suspicious (n - 1) else Patrol
  _ -> maybe Patrol (\d -> if d <= 4 then Chase else Suspicious 2) sighting
