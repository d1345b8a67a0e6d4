module SimplifySearch where

data Query = Everything | Tag Char | Without Query | Both Query Query deriving (Eq, Show)

without :: Query -> Query
without (Without q) = q
without q = Without q

both :: Query -> Query -> Query
both Everything q = q
both q Everything = q
both p q = if p == q then p else Both p q

-- Removes double negations and redundant terms from a saved search.
simplifySearch :: Query -> Query
simplifySearch (Without q) = without (simplifySearch q)
simplifySearch (Both p q) = both (simplifySearch p) (simplifySearch q)
simplifySearch q = q
