module ApproveExpense where

import Control.Monad ((>=>))

data Claim = Claim { cents :: Int, receipt :: Bool, daysOld :: Int } deriving (Eq, Show)

timely :: Claim -> Either String Claim
timely c = if daysOld c > 60 then Left "too old" else Right c

documented :: Claim -> Either String Claim
documented c
  | receipt c || cents c <= 2500 = Right c
  | otherwise = Left "receipt needed"

capped :: Int -> Claim -> Either String Int
capped budget c
  | budget <= 0 = Left "budget spent"
  | otherwise = Right (min budget (cents c))

-- The amount repaid for an expense claim, or the first rule that it breaks.
approveExpense :: Int -> Claim -> Either String Int
approveExpense budget = timely >=> documented >=> capped budget
