module MedalTable where

import Data.List (sortBy)
import Data.Ord (Down (..), comparing)

data Team = Team { country :: String, gold :: Int, silver :: Int, bronze :: Int }
  deriving (Eq, Show)

-- The countries that won something, by golds, then total medals, then name.
medalTable :: [Team] -> [String]
medalTable = map country . sortBy order . filter ((> 0) . total)
  where
    total t = gold t + silver t + bronze t
    order = comparing (Down . gold) <> comparing (Down . total) <> comparing country
