module SnakeDraft where

-- The picks that go to one of up to eight captains when the order reverses each round.
snakeDraft :: Int -> Int -> [a] -> [a]
snakeDraft captains me players = [p | (turn, p) <- zip order players, turn == me]
  where
    n = max 1 (min 8 captains)
    order = cycle ([1 .. n] ++ [n, n - 1 .. 1])
