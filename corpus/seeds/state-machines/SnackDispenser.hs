module SnackDispenser where

data Input = Coin Int | Choose Int | Refund deriving (Eq, Show)

data Output = Snack Int | Change Int | Beep deriving (Eq, Show)

accepted :: Int -> Bool
accepted = (`elem` [5, 10, 20, 50])

giveBack :: Int -> [Output]
giveBack credit = [Change credit | credit > 0]

-- What a snack dispenser does in answer to its buttons and coin slot.
snackDispenser :: [(Int, Int)] -> [Input] -> [Output]
snackDispenser prices = go 0
  where
    go _ [] = []
    go credit (Coin c : rest)
      | accepted c = go (credit + c) rest
      | otherwise = giveBack c ++ go credit rest
    go credit (Refund : rest) = giveBack credit ++ go 0 rest
    go credit (Choose slot : rest) = case lookup slot prices of
      Just p | p <= credit -> Snack slot : giveBack (credit - p) ++ go 0 rest
      _ -> Beep : go credit rest
