module StackBuffs where

import Data.Monoid (Endo (..))

active :: Int -> [(Int, a)] -> [a]
active now effects = [e | (expires, e) <- effects, expires > now]

bounded :: (Int -> Int) -> Int -> Int
bounded effect = max 1 . min 999 . effect

-- A character's stat under the spells still in force, the newest applied first.
stackBuffs :: Int -> [(Int, Int -> Int)] -> Int -> Int
stackBuffs now = appEndo . foldMap (Endo . bounded) . reverse . active now
