module TransactionalStore where

data Command = Write Int | Begin | Commit | Rollback deriving (Eq, Show)

-- The committed value of a register after nested transactions, or the first misuse.
transactionalStore :: Int -> [Command] -> Either String Int
transactionalStore initial = run initial []
  where
    run value saved [] = Right (foldl (\_ older -> older) value saved)
    run _ saved (Write n : cs) = run n saved cs
    run value saved (Begin : cs) = run value (value : saved) cs
    run value (_ : saved) (Commit : cs) = run value saved cs
    run _ (old : saved) (Rollback : cs) = run old saved cs
    run _ [] (c : _) = Left (show c ++ " outside a transaction")
