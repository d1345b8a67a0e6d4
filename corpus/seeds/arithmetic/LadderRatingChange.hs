module LadderRatingChange where

expectedPercent :: Int -> Int -> Int
expectedPercent mine theirs = 50 + max (-360) (min 360 (mine - theirs)) `quot` 8

volatility :: Int -> Int -> Int
volatility games rating
  | games < 20 = 40
  | rating >= 2200 = 12
  | otherwise = 24

-- The points that a club player gains or loses, given the margin of the game.
ladderRatingChange :: Int -> Int -> Int -> Int -> Int
ladderRatingChange games mine theirs margin =
  volatility games mine * (50 + 50 * signum margin - expectedPercent mine theirs) `quot` 100
