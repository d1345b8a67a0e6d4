module OverstretchedManagers where

data Staff = Staff String Bool [Staff] deriving (Eq, Show)

fullTime :: Staff -> Bool
fullTime (Staff _ flag _) = flag

load :: [Staff] -> Int
load team = sum [if fullTime s then 2 else 1 | s <- team]

-- The managers whose direct reports exceed a limit, part-timers counting half.
overstretchedManagers :: Int -> Staff -> [String]
overstretchedManagers limit (Staff name _ team) =
  [name | not (null team), load team > 2 * limit] ++ concatMap (overstretchedManagers limit) team
