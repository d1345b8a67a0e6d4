module ServiceReminders where

data Van = Van { odometer :: Int, lastOilAt :: Int, lastTyresAt :: Int, electric :: Bool }
  deriving (Eq, Show)

-- The maintenance jobs that a delivery van is due for.
serviceReminders :: Van -> [String]
serviceReminders v =
  ["oil" | not (electric v), since lastOilAt >= 15000]
    ++ ["tyres" | since lastTyresAt >= tyreLife]
    ++ ["check odometer" | since lastOilAt < 0 || since lastTyresAt < 0]
  where
    since field = odometer v - field v
    tyreLife = if electric v then 30000 else 40000
