module FormCompleteness where

class Blank a where
  isBlank :: a -> Bool

instance Blank Char where
  isBlank = (`elem` " \t-")

instance Blank Int where
  isBlank = (== 0)

instance Blank a => Blank [a] where
  isBlank = all isBlank

instance Blank a => Blank (Maybe a) where
  isBlank = maybe True isBlank

-- The percentage of a profile that is filled in.
formCompleteness :: String -> Maybe Int -> [String] -> Int
formCompleteness name born hobbies = worth 50 name + worth 30 born + worth 20 hobbies
  where
    worth :: Blank a => Int -> a -> Int
    worth points field = if isBlank field then 0 else points
