module LibraryFines where

data Medium = Book | Film | Magazine deriving (Eq, Show)

data Loan = Loan { medium :: Medium, dueDay :: Int, returnedOn :: Maybe Int }
  deriving (Eq, Show)

dailyFine :: Medium -> Int
dailyFine Book = 20
dailyFine Film = 100
dailyFine Magazine = 10

daysLate :: Int -> Loan -> Int
daysLate today loan = max 0 (maybe today id (returnedOn loan) - dueDay loan)

-- A borrower's total fines, counting at most thirty late days for each loan.
libraryFines :: Int -> [Loan] -> Int
libraryFines today = foldr (\l total -> dailyFine (medium l) * min 30 (daysLate today l) + total) 0
