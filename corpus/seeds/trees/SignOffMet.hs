module SignOffMet where

data Policy = Person Int | AtLeast Int [Policy] | Unless Int Policy deriving (Eq, Show)

-- Whether the people who have signed satisfy an approval policy, the author aside.
signOffMet :: Int -> [Int] -> Policy -> Bool
signOffMet author signed = holds
  where
    holds (Person p) = p /= author && p `elem` signed
    holds (AtLeast n options) = length (filter holds options) >= n
    holds (Unless exempt policy) = author == exempt || holds policy
