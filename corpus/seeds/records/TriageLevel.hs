{-# LANGUAGE NamedFieldPuns #-}
module TriageLevel where

data Vitals = Vitals { pulse :: Int, oxygen :: Int, tenthsCelsius :: Int, alert :: Bool }
  deriving (Eq, Show)

data Level = Routine | Soon | Immediate deriving (Eq, Show)

outside :: Int -> Int -> Int -> Int
outside lo hi v = if v < lo || v > hi then 1 else 0

warnings :: Vitals -> Int
warnings Vitals{pulse, oxygen, tenthsCelsius} =
  outside 50 110 pulse + 2 * outside 93 100 oxygen + outside 355 385 tenthsCelsius

-- How urgently a patient in a hospital game must be seen.
triageLevel :: Vitals -> Level
triageLevel v
  | not (alert v) || warnings v >= 3 = Immediate
  | warnings v > 0 = Soon
  | otherwise = Routine
