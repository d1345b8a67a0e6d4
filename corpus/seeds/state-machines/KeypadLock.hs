module KeypadLock where

data Lock = Waiting Int | Unlocked | Frozen deriving (Eq, Show)

-- The state of a safe after some codes; three misses freeze it until the master code.
keypadLock :: Int -> Int -> [Int] -> Lock
keypadLock code master = foldl enter (Waiting 0)
  where
    enter state typed = case state of
      Frozen -> if typed == master then Waiting 0 else Frozen
      Unlocked -> if typed == 0 then Waiting 0 else Unlocked
      Waiting misses
        | typed == code -> Unlocked
        | misses >= 2 -> Frozen
        | otherwise -> Waiting (misses + 1)
