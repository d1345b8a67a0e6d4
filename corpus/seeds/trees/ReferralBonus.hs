module ReferralBonus where

data Member = Member Integer [Member] deriving (Eq, Show)

-- A member's commission on recruits' sales, at one percentage for each level down.
referralBonus :: [Integer] -> Member -> Integer
referralBonus rates (Member _ recruits) = go rates recruits `div` 100
  where
    go [] _ = 0
    go _ [] = 0
    go (rate : deeper) level =
      rate * sum [sales | Member sales _ <- level] + go deeper (concat [ms | Member _ ms <- level])
