module NewestRelease where

data Release = Nightly Int | Candidate Int Int | Stable Int deriving (Eq, Show)

instance Ord Release where
  compare a b = compare (rank a) (rank b)
    where
      rank :: Release -> (Int, Int, Int)
      rank (Nightly v) = (v, 0, 0)
      rank (Candidate v n) = (v, 1, n)
      rank (Stable v) = (v, 2, 0)

-- The latest release that is newer than the installed one and not withdrawn.
newestRelease :: Release -> [Release] -> [Release] -> Maybe Release
newestRelease installed withdrawn available =
  maximum (Nothing : [Just r | r <- available, r > installed, r `notElem` withdrawn])
