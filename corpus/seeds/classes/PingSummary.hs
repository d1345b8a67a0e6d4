module PingSummary where

data Stats = NoData | Stats Int Int Int deriving (Eq, Show)

instance Semigroup Stats where
  NoData <> s = s
  s <> NoData = s
  Stats n lo hi <> Stats m lo' hi' = Stats (n + m) (min lo lo') (max hi hi')

instance Monoid Stats where
  mempty = NoData

sample :: Int -> Stats
sample ms = if ms < 0 then mempty else Stats 1 ms ms

jitter :: Stats -> Maybe Int
jitter (Stats n lo hi) | n >= 2 = Just (hi - lo)
jitter _ = Nothing

-- The spread of the round-trip times, given at least two answered probes.
pingSummary :: [Int] -> Maybe Int
pingSummary = jitter . foldMap sample
