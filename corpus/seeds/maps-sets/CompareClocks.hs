module CompareClocks where

import qualified Data.Map as Map

data Causality = Same | Before | After | Concurrent deriving (Eq, Show)

tick :: Map.Map Char Int -> Char -> Int
tick clock node = Map.findWithDefault 0 node clock

aheadSomewhere :: Map.Map Char Int -> Map.Map Char Int -> Bool
aheadSomewhere a b = or [tick a n > tick b n | n <- Map.keys a ++ Map.keys b]

-- How two replicas' edit counters are ordered, a missing counter being zero.
compareClocks :: Map.Map Char Int -> Map.Map Char Int -> Causality
compareClocks a b = case (aheadSomewhere a b, aheadSomewhere b a) of
  (False, False) -> Same
  (False, True) -> Before
  (True, False) -> After
  (True, True) -> Concurrent
