module OrderLifecycle where

import Control.Monad (foldM)

data Status = Placed | Paid | Shipped | Closed | Refunded deriving (Eq, Show)

data Event = Pay | Ship | Deliver | Cancel deriving (Eq, Show)

-- The status of an order after some events, or the first event that was out of turn.
orderLifecycle :: [Event] -> Either (Status, Event) Status
orderLifecycle = foldM next Placed
  where
    next Placed Pay = Right Paid
    next Placed Cancel = Right Closed
    next Paid Ship = Right Shipped
    next Paid Cancel = Right Refunded
    next Shipped Deliver = Right Closed
    next status event = Left (status, event)
