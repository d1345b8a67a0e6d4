module RallyScore where

data Game = Playing Bool Int Int | Won Bool deriving (Eq, Show)

finished :: Int -> Int -> Bool
finished mine theirs = mine >= 5 && mine - theirs >= 2

rally :: Game -> Bool -> Game
rally (Won side) _ = Won side
rally (Playing serving a b) winner
  | winner /= serving = Playing winner a b
  | winner = if finished (a + 1) b then Won True else Playing True (a + 1) b
  | otherwise = if finished (b + 1) a then Won False else Playing False a (b + 1)

-- A short racket game in which only the server scores, after some rallies.
rallyScore :: Bool -> [Bool] -> Game
rallyScore firstServer = foldl rally (Playing firstServer 0 0)
