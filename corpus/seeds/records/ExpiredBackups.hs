module ExpiredBackups where

data Backup = Backup { takenOn :: Int, verified :: Bool, legalHold :: Bool }
  deriving (Eq, Show)

-- The days of the backups to delete: old ones that a verified one supersedes.
expiredBackups :: Int -> [Backup] -> [Int]
expiredBackups cutoff backups = map takenOn . filter removable $ backups
  where
    removable b = takenOn b < cutoff && not (legalHold b) && any (supersedes b) backups
    supersedes old b = verified b && takenOn b > takenOn old
