module OrderInbox where

import Data.List (partition, sortOn)

data Mail = Mail { received :: Int, pinned :: Bool, unread :: Bool, archived :: Bool }
  deriving (Eq, Show)

-- Pinned mail as it stands, followed by the rest with unread and newest first.
orderInbox :: [Mail] -> [Mail]
orderInbox mails = stuck ++ sortOn rank others
  where
    (stuck, others) = partition pinned (filter (not . archived) mails)
    rank m = (not (unread m), negate (toInteger (received m)))
