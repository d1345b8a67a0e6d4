module ChangePlan where

data Plan = Plan { monthlyCents :: Integer, seats :: Int } deriving (Eq, Show)

data Customer = Customer { plan :: Plan, usedSeats :: Int, creditCents :: Integer }
  deriving (Eq, Show)

-- Switches plan mid-month if the team fits, crediting the prorated difference.
changePlan :: Integer -> Plan -> Customer -> Customer
changePlan day new c =
  if usedSeats c > seats new
    then c
    else
      let remaining = 30 - max 0 (min 30 day)
          saving = monthlyCents (plan c) - monthlyCents new
      in c { plan = new, creditCents = creditCents c + saving * remaining `quot` 30 }
