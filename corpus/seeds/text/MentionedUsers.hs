module MentionedUsers where

import Data.Char (isAlphaNum)
import Data.List (nub)

-- The distinct names that follow an at sign at the start of a word.
mentionedUsers :: String -> [String]
mentionedUsers message =
  nub [name | '@' : rest <- words message, let name = takeWhile handleChar rest, not (null name)]
  where
    handleChar c = isAlphaNum c || c == '_'
