module PartsList where

import qualified Data.Map as Map

data Assembly = Part Int | Kit [(Integer, Assembly)] deriving (Eq, Show)

-- How many of each basic part go into a number of assemblies.
partsList :: Integer -> Assembly -> Map.Map Int Integer
partsList n _ | n <= 0 = Map.empty
partsList n (Part code) = Map.singleton code n
partsList n (Kit pieces) = Map.unionsWith (+) [partsList (n * k) piece | (k, piece) <- pieces]
