module FirewallVerdict where

data Rule = Rule { lowPort :: Int, highPort :: Int, zone :: Maybe Int, allow :: Bool }
  deriving (Eq, Show)

data Packet = Packet { toPort :: Int, fromZone :: Int } deriving (Eq, Show)

portMatches :: Rule -> Packet -> Bool
portMatches r p = lowPort r <= toPort p && toPort p <= highPort r

zoneMatches :: Rule -> Packet -> Bool
zoneMatches r p = maybe True (== fromZone p) (zone r)

-- The decision of the first matching rule; by default only zone 0 gets through.
firewallVerdict :: [Rule] -> Packet -> Bool
firewallVerdict [] p = fromZone p == 0
firewallVerdict (r : rs) p
  | portMatches r p && zoneMatches r p = allow r
  | otherwise = firewallVerdict rs p
