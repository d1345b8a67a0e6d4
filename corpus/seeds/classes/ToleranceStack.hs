module ToleranceStack where

data Range = Range Integer Integer deriving (Eq, Show)

instance Num Range where
  Range a b + Range c d = Range (a + c) (b + d)
  Range a b * Range c d = let ps = [a * c, a * d, b * c, b * d] in Range (minimum ps) (maximum ps)
  negate (Range a b) = Range (negate b) (negate a)
  abs (Range a b) = Range (maximum [0, a, negate b]) (max (abs a) (abs b))
  signum (Range a b) = Range (signum a) (signum b)
  fromInteger n = Range n n

-- The least and greatest gap left in a slot by parts of given size and tolerance.
toleranceStack :: Integer -> [(Integer, Integer)] -> Range
toleranceStack slot parts = fromInteger slot - sum [Range (n - abs t) (n + abs t) | (n, t) <- parts]
