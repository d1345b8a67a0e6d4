module RemoteDataView where

data Remote a = Loading | Failed Int | Ready a deriving (Eq, Show)

instance Functor Remote where
  fmap f r = r >>= Ready . f

instance Applicative Remote where
  pure = Ready
  rf <*> rx = rf >>= \f -> fmap f rx

instance Monad Remote where
  Loading >>= _ = Loading
  Failed code >>= _ = Failed code
  Ready x >>= k = k x

-- The unread count for a badge, once the user and the mailboxes have both loaded.
remoteDataView :: Remote Int -> Remote [(Int, Int)] -> Remote Int
remoteDataView user mailboxes = do
  uid <- user
  boxes <- mailboxes
  maybe (Failed 404) (pure . min 99) (lookup uid boxes)
