module FlashcardInterval where

data Recall = Forgot | Hard | Easy deriving (Eq, Show)

data Card = Learning Int | Reviewing Int deriving (Eq, Show)

review :: Recall -> Card -> Card
review Forgot _ = Learning 0
review Hard (Learning n) = Learning n
review Easy (Learning n) = if n >= 1 then Reviewing 2 else Learning (n + 1)
review Hard (Reviewing days) = Reviewing (days + 1)
review Easy (Reviewing days) = Reviewing (min 180 (days * 5 `div` 2))

daysUntilDue :: Card -> Int
daysUntilDue (Learning _) = 0
daysUntilDue (Reviewing days) = days

-- The days until a flashcard is shown again, from its answers with the latest first.
flashcardInterval :: [Recall] -> Int
flashcardInterval = daysUntilDue . foldr review (Learning 0)
