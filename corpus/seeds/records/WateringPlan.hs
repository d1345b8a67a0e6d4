module WateringPlan where

data Bed = Bed { areaM2 :: Int, moisture :: Int, covered :: Bool } deriving (Eq, Show)

rainOn :: Int -> Bed -> Int
rainOn mm bed = if covered bed then 0 else max 0 mm

litresFor :: Int -> Bed -> Int
litresFor mm bed = max 0 (areaM2 bed) * max 0 (25 - moisture bed - rainOn mm bed)

-- The litres that each garden bed gets, in order, until the tank runs dry.
wateringPlan :: Int -> Int -> [Bed] -> [Int]
wateringPlan _ _ [] = []
wateringPlan tank mm (bed : beds) =
  let given = max 0 (min tank (litresFor mm bed))
  in given : wateringPlan (tank - given) mm beds
