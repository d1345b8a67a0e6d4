module LoanDecision where

data Rule = Offer Int | Decline | IncomeOver Int Rule Rule | OwnsHome Rule Rule
  deriving (Eq, Show)

-- Walks a lender's decision chart, giving the offer and the number of questions asked.
loanDecision :: Int -> Bool -> Rule -> (Maybe Int, Int)
loanDecision income owner = walk 0
  where
    walk asked Decline = (Nothing, asked)
    walk asked (Offer n) = (Just (min n (4 * income)), asked)
    walk asked (IncomeOver bar yes no) = walk (asked + 1) (if income > bar then yes else no)
    walk asked (OwnsHome yes no) = walk (asked + 1) (if owner then yes else no)
