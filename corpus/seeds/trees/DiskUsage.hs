module DiskUsage where

data Entry = File Int | Link | Folder [Entry] deriving (Eq, Show)

-- The blocks of 512 bytes that an entry takes up, a folder itself costing one.
diskUsage :: Entry -> Int
diskUsage (File bytes) = (max 0 bytes + 511) `div` 512
diskUsage Link = 0
diskUsage (Folder entries) = 1 + sum (map diskUsage entries)
