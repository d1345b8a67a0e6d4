module DanglingLinks where

import qualified Data.Map as Map
import qualified Data.Set as Set

-- The wiki pages that are linked to but missing, and those no other page links to.
danglingLinks :: Map.Map Int [Int] -> (Set.Set Int, Set.Set Int)
danglingLinks wiki = (targets Set.\\ pages, Set.delete 0 (pages Set.\\ targets))
  where
    pages = Map.keysSet wiki
    targets = Set.fromList $ do
      (page, links) <- Map.toList wiki
      filter (/= page) links
