module EscalateAlerts where

data Severity = Info | Warning | Critical deriving (Eq, Show, Ord, Enum, Bounded)

raise :: (Eq a, Enum a, Bounded a) => a -> a
raise x = if x == maxBound then x else succ x

aged :: (Severity, Int) -> Severity
aged (level, minutes)
  | minutes >= 240 = raise (raise level)
  | minutes >= 60 = raise level
  | otherwise = level

-- The highest severity among alerts, each rising as it stays unanswered.
escalateAlerts :: [(Severity, Int)] -> Severity
escalateAlerts = foldr (max . aged) minBound
