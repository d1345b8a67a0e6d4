module RecordFixture where

data Standing = Standing { played :: Int, points :: Int, goalsFor :: Int, goalsAgainst :: Int }
  deriving (Eq, Show)

earned :: Int -> Int -> Int
earned ours theirs = case compare ours theirs of
  GT -> 3
  EQ -> 1
  LT -> 0

credit :: Int -> Int -> Standing -> Standing
credit ours theirs (Standing n p f a) =
  Standing (n + 1) (p + earned ours theirs) (f + ours) (a + theirs)

-- Updates the league rows of the home and away teams after a match.
recordFixture :: (Int, Int) -> Standing -> Standing -> (Standing, Standing)
recordFixture (h, a) home away = (credit h a home, credit a h away)
