module DescribeShipment where

class Describe a where
  describe :: a -> String
  describeAll :: [a] -> String
  describeAll [] = "nothing"
  describeAll xs = unwords (map describe xs)

data Pack = Envelope | Crate Int deriving (Eq, Show)

instance Describe Pack where
  describe Envelope = "envelope"
  describe (Crate kg) = (if kg > 25 then "heavy-" else "") ++ "crate"

instance Describe Bool where
  describe urgent = if urgent then "express" else "standard"

-- The summary printed on a dispatch note.
describeShipment :: Bool -> [Pack] -> String
describeShipment urgent packs = describe (urgent && not (null packs)) ++ ": " ++ describeAll packs
