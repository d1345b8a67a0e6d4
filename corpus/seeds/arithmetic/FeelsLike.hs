module FeelsLike where

-- A rough apparent temperature from the wind in the cold and the humidity in the heat.
feelsLike :: Double -> Double -> Double -> Double
feelsLike celsius wind humidity
  | celsius < 10 && wind > 5 = celsius - min 12 ((wind - 5) * 0.25)
  | celsius > 26 && humidity > 40 = celsius + (min 100 humidity - 40) / 10
  | otherwise = celsius
