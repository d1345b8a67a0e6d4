module PocketCalculator where

data Key = Digit Int | Plus | Minus | Equals | Clear deriving (Eq, Show)

data Calc = Calc { total :: Integer, sign :: Integer, entry :: Maybe Integer } deriving (Eq, Show)

settle :: Integer -> Calc -> Calc
settle next c = Calc (total c + sign c * maybe 0 id (entry c)) next Nothing

press :: Calc -> Key -> Calc
press c (Digit d) = c { entry = Just (10 * maybe 0 id (entry c) + toInteger (d `mod` 10)) }
press c Plus = settle 1 c
press c Minus = settle (-1) c
press c Equals = settle 1 c
press c Clear = if entry c == Nothing then Calc 0 1 Nothing else c { entry = Nothing }

-- The number on an adding calculator's display after some keys.
pocketCalculator :: [Key] -> Integer
pocketCalculator keys = let c = foldl press (Calc 0 1 Nothing) keys in maybe (total c) id (entry c)
