module FuelPerHundred where

import Control.Monad (guard)

-- Litres per hundred kilometres between two fill-ups, if the log is complete.
fuelPerHundred :: Maybe Double -> Maybe Double -> Maybe Double -> Maybe Double
fuelPerHundred before after litres = do
  distance <- subtract <$> before <*> after
  guard (distance > 0)
  used <- litres
  guard (used >= 0)
  pure (100 * used / distance)
