module BracketUpsets where

data Bracket = Seed Int | Match Bool Bracket Bracket deriving (Eq, Show)

-- The champion's seeding and the number of matches that the worse seed won.
bracketUpsets :: Bracket -> (Int, Int)
bracketUpsets (Seed n) = (n, 0)
bracketUpsets (Match topWon upper lower) = (winner, m + n + fromEnum (winner > loser))
  where
    (a, m) = bracketUpsets upper
    (b, n) = bracketUpsets lower
    (winner, loser) = if topWon then (a, b) else (b, a)
