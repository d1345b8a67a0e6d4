module WeightedGrade where

data Mark = Mark { score :: Double, weight :: Double, excused :: Bool } deriving (Eq, Show)

-- The weighted mean of the marks that count, or zero when none does.
weightedGrade :: [Mark] -> Double
weightedGrade marks
  | totalWeight > 0 = sum [score m * weight m | m <- counted] / totalWeight
  | otherwise = 0
  where
    counted = [m | m <- marks, not (excused m), weight m > 0]
    totalWeight = sum (map weight counted)
