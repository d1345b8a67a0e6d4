module TravelCardCharges where

data Tap = In Int | Out Int deriving (Eq, Show)

-- The fares for a day of taps by zone, an unmatched tap costing the penalty fare.
travelCardCharges :: Int -> [Tap] -> [Int]
travelCardCharges penalty = go Nothing
  where
    go open [] = [penalty | open /= Nothing]
    go Nothing (In zone : taps) = go (Just zone) taps
    go Nothing (Out _ : taps) = penalty : go Nothing taps
    go (Just _) (In zone : taps) = penalty : go (Just zone) taps
    go (Just from) (Out to : taps) = min penalty (150 + 40 * abs (to - from)) : go Nothing taps
