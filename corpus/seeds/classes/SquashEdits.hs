module SquashEdits where

data Edit = Keep | Set Int | Nudge Int deriving (Eq, Show)

instance Semigroup Edit where
  e <> Keep = e
  _ <> Set n = Set n
  Keep <> e = e
  Set n <> Nudge d = Set (n + d)
  Nudge a <> Nudge b = Nudge (a + b)

instance Monoid Edit where
  mempty = Keep

-- The single edit with the effect of all those made to one slider.
squashEdits :: Char -> [(Char, Edit)] -> Edit
squashEdits slider history = case mconcat [e | (s, e) <- history, s == slider] of
  Nudge 0 -> Keep
  e -> e
