module RouteMessages where

-- Files each message under the first rule that accepts it, or under the inbox.
routeMessages :: [(String, a -> Bool)] -> [a] -> [(String, a)]
routeMessages rules = map (\m -> (folderFor m, m))
  where
    folderFor m = foldr (\(folder, accepts) other -> if accepts m then folder else other) "inbox" rules
