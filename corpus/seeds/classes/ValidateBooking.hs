module ValidateBooking where

data Checked a = Invalid [String] | Valid a deriving (Eq, Show)

instance Functor Checked where
  fmap _ (Invalid es) = Invalid es
  fmap f (Valid x) = Valid (f x)

instance Applicative Checked where
  pure = Valid
  Invalid a <*> Invalid b = Invalid (a ++ b)
  Invalid a <*> Valid _ = Invalid a
  Valid f <*> x = fmap f x

between :: String -> Int -> Int -> Int -> Checked Int
between field lo hi n = if lo <= n && n <= hi then pure n else Invalid [field]

cost :: Int -> Int -> Int -> Int
cost nights adults kids = nights * (60 * adults + 25 * kids)

-- The price of a hotel stay, or all the fields that are out of range.
validateBooking :: Int -> Int -> Int -> Checked Int
validateBooking nights adults kids =
  cost <$> between "nights" 1 28 nights <*> between "adults" 1 4 adults <*> between "children" 0 3 kids
