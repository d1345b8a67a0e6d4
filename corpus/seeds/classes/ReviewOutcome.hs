module ReviewOutcome where

import Data.Monoid (All (..), First (..), Sum (..))

data Review = Approve | Remark | Block String deriving (Eq, Show)

-- Whether a change has two approvals and all checks green, or why it is blocked.
reviewOutcome :: [Bool] -> [Review] -> Either String Bool
reviewOutcome checks reviews = maybe (Right ready) Left blocker
  where
    (Sum approvals, First blocker) = foldMap weigh reviews
    ready = approvals >= (2 :: Int) && getAll (foldMap All checks)
    weigh Approve = (Sum 1, mempty)
    weigh Remark = mempty
    weigh (Block why) = (mempty, First (Just why))
