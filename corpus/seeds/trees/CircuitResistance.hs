module CircuitResistance where

data Circuit = Resistor Double | Series Circuit Circuit | Parallel Circuit Circuit
  deriving (Eq, Show)

-- The resistance of a network in ohms.
circuitResistance :: Circuit -> Double
circuitResistance (Resistor ohms) = abs ohms
circuitResistance (Series a b) = circuitResistance a + circuitResistance b
circuitResistance (Parallel a b) =
  let x = circuitResistance a
      y = circuitResistance b
  in if x + y == 0 then 0 else x * y / (x + y)
