module MigrateRecord where

import Control.Monad (foldM)

-- Runs the migrations newer than a record's version, or names the one that fails.
migrateRecord :: [Int -> Maybe Int] -> Int -> Int -> Either Int Int
migrateRecord migrations version record = foldM run record (drop version (zip [1 ..] migrations))
  where
    run value (number, migrate) = maybe (Left number) Right (migrate value)
