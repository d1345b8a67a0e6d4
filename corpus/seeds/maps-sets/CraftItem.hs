module CraftItem where

import qualified Data.Map as Map

type Bag = Map.Map String Int

affordable :: Bag -> Bag -> Bool
affordable recipe bag = Map.isSubmapOfBy (<=) recipe bag

consume :: Bag -> Bag -> Bag
consume recipe bag = Map.differenceWith less bag recipe
  where
    less have need = if have > need then Just (have - need) else Nothing

-- Turns the ingredients of a recipe into one new item, if the bag holds them all.
craftItem :: String -> Bag -> Bag -> Maybe Bag
craftItem result recipe bag
  | affordable recipe bag = Just (Map.insertWith (+) result 1 (consume recipe bag))
  | otherwise = Nothing
