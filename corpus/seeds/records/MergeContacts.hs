module MergeContacts where

import Data.List (union)

data Contact = Contact { name :: String, phones :: [Int], editedAt :: Int, starred :: Bool }
  deriving (Eq, Show)

-- Merges two cards for one person, preferring the more recently edited.
mergeContacts :: Contact -> Contact -> Contact
mergeContacts a b = newer
  { name = if null (name newer) then name older else name newer
  , phones = phones newer `union` phones older
  , starred = starred a || starred b
  }
  where
    (newer, older) = if editedAt b > editedAt a then (b, a) else (a, b)
