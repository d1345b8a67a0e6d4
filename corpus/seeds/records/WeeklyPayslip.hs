module WeeklyPayslip where

data Worker = Worker { hourlyRate :: Integer, inUnion :: Bool } deriving (Eq, Show)

data Payslip = Payslip { gross :: Integer, dues :: Integer, net :: Integer } deriving (Eq, Show)

paidHalfHours :: Integer -> Integer
paidHalfHours h = 2 * min 40 h + 3 * max 0 (h - 40)

duesOn :: Worker -> Integer -> Integer
duesOn w amount = if inUnion w then min 1500 (amount `div` 50) else 0

-- A payslip with time and a half after forty hours and capped union dues.
weeklyPayslip :: Worker -> [Integer] -> Payslip
weeklyPayslip w shifts = Payslip g d (g - d)
  where
    g = hourlyRate w * paidHalfHours (sum (filter (> 0) shifts)) `div` 2
    d = duesOn w g
