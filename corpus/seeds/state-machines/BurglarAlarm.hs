module BurglarAlarm where

data Alarm = Off | Leaving Int | Armed | Entering Int | Ringing deriving (Eq, Show)

data Signal = Keypad | Door | Window | Second deriving (Eq, Show)

-- Whether a house alarm rings at any point, given its delay for leaving and entering.
burglarAlarm :: Int -> [Signal] -> Bool
burglarAlarm delay = elem Ringing . scanl on Off
  where
    on Off Keypad = Leaving delay
    on _ Keypad = Off
    on (Leaving n) Second = if n <= 1 then Armed else Leaving (n - 1)
    on Armed Door = Entering delay
    on Armed Window = Ringing
    on (Entering _) Window = Ringing
    on (Entering n) Second = if n <= 1 then Ringing else Entering (n - 1)
    on state _ = state
