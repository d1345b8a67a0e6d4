module CalmShouting where

import Data.Char (isAlpha, isUpper, toLower)
import Data.List (group)

shouted :: String -> Bool
shouted s = length letters > 3 && all isUpper letters
  where
    letters = filter isAlpha s

squeeze :: String -> String
squeeze = concatMap (\run -> if all (`elem` "!?") run then take 1 run else run) . group

-- Tones down a comment by lowering words in capitals and collapsing repeated marks.
calmShouting :: String -> String
calmShouting comment = unwords [squeeze (if shouted w then map toLower w else w) | w <- words comment]
