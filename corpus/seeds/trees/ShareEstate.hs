module ShareEstate where

data Heir = Living String | Deceased [Heir] deriving (Eq, Show)

survives :: Heir -> Bool
survives (Living _) = True
survives (Deceased children) = any survives children

portion :: Integer -> Heir -> [(String, Integer)]
portion amount (Living name) = [(name, amount)]
portion amount (Deceased children) = shareEstate amount children

-- Divides an estate equally among the branches of a family that have survivors.
shareEstate :: Integer -> [Heir] -> [(String, Integer)]
shareEstate amount heirs = case filter survives heirs of
  [] -> []
  branches -> concatMap (portion (amount `div` toInteger (length branches))) branches
