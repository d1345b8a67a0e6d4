module RebindKey where

import qualified Data.Map as Map

-- Binds a key to an action, handing the key's old action to the keys that had this one.
rebindKey :: Char -> Int -> Map.Map Char Int -> Map.Map Char Int
rebindKey key action bindings = Map.insert key action (Map.mapMaybe swap bindings)
  where
    swap a
      | a == action = Map.lookup key bindings
      | otherwise = Just a
