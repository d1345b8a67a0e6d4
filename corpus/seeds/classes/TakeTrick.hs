module TakeTrick where

data Suit = Clubs | Diamonds | Hearts | Spades deriving (Eq, Show)

data Card = Card Suit Int deriving (Eq, Show)

class Contest a where
  overtakes :: Suit -> a -> a -> Bool

instance Contest Card where
  overtakes trump (Card s r) (Card s' r')
    | s == s' = r > r'
    | otherwise = s == trump

-- The seat and card that win a trick.
takeTrick :: Suit -> [Card] -> Maybe (Int, Card)
takeTrick _ [] = Nothing
takeTrick trump (lead : rest) = Just (foldl keep (0, lead) (zip [1 ..] rest))
  where
    keep best next = if overtakes trump (snd next) (snd best) then next else best
