module CompactTiles where

data Tile = Solid Int | Quad Tile Tile Tile Tile deriving (Eq, Show)

-- Recolours a terrain map and merges quarters that end up the same colour.
compactTiles :: Int -> Int -> Tile -> Tile
compactTiles old new (Solid c) = Solid (if c == old then new else c)
compactTiles old new (Quad a b c d) = case (go a, go b, go c, go d) of
  (p@(Solid _), q, r, s) | all (== p) [q, r, s] -> p
  (p, q, r, s) -> Quad p q r s
  where
    go = compactTiles old new
