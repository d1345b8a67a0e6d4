module PushCrate where

data Blocked = Wall | OtherCrate deriving (Eq, Show)

type Cell = (Int, Int)

shift :: Cell -> Cell -> Cell
shift (dx, dy) (x, y) = (x + signum dx, y + signum dy)

open :: [Cell] -> Cell -> Either Blocked Cell
open walls c = if c `elem` walls then Left Wall else Right c

-- Steps the keeper of a warehouse puzzle, pushing a crate that is in the way.
pushCrate :: [Cell] -> [Cell] -> Cell -> Cell -> Either Blocked (Cell, [Cell])
pushCrate walls crates direction keeper = do
  next <- open walls (shift direction keeper)
  if next `notElem` crates
    then Right (next, crates)
    else do
      beyond <- open walls (shift direction next)
      if beyond `elem` crates
        then Left OtherCrate
        else Right (next, beyond : filter (/= next) crates)
