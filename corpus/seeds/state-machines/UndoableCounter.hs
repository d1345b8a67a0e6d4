module UndoableCounter where

data Action = Add Int | Undo | Redo deriving (Eq, Show)

data History = History [Int] Int [Int] deriving (Eq, Show)

commit :: Int -> History -> History
commit new h@(History past now _)
  | new == now = h
  | otherwise = History (take 5 (now : past)) new []

perform :: History -> Action -> History
perform h@(History _ now _) (Add n) = commit (now + n) h
perform (History (p : past) now future) Undo = History past p (now : future)
perform (History past now (f : future)) Redo = History (now : past) f future
perform h _ = h

-- A tally with five levels of undo, after some actions.
undoableCounter :: Int -> [Action] -> History
undoableCounter start = foldl perform (History [] start [])
