module ConvertMoney where

import Control.Applicative ((<|>))

data Currency = Euro | Pound | Yen | Franc deriving (Eq, Show)

type Rates = [((Currency, Currency), Integer)]

direct :: Rates -> Currency -> Currency -> Integer -> Maybe Integer
direct rates from to amount
  | from == to = Just amount
  | otherwise = (\r -> amount * r `div` 1000) <$> lookup (from, to) rates

viaEuro :: Rates -> Currency -> Currency -> Integer -> Maybe Integer
viaEuro rates from to amount = direct rates from Euro amount >>= direct rates Euro to

-- Converts at a rate in thousandths, going through euros when none is listed.
convertMoney :: Rates -> Currency -> Currency -> Integer -> Maybe Integer
convertMoney rates from to amount = direct rates from to amount <|> viaEuro rates from to amount
