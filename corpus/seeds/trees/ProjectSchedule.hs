module ProjectSchedule where

data Plan = Step Char Int | Then Plan Plan | Alongside Plan Plan deriving (Eq, Show)

duration :: Plan -> Int
duration (Step _ days) = max 0 days
duration (Then a b) = duration a + duration b
duration (Alongside a b) = max (duration a) (duration b)

startsFrom :: Int -> Plan -> [(Char, Int)]
startsFrom day (Step name _) = [(name, day)]
startsFrom day (Then a b) = startsFrom day a ++ startsFrom (day + duration a) b
startsFrom day (Alongside a b) = startsFrom day a ++ startsFrom day b

-- The start day of every step when the project is to end just on its deadline.
projectSchedule :: Int -> Plan -> [(Char, Int)]
projectSchedule deadline plan = startsFrom (deadline - duration plan) plan
