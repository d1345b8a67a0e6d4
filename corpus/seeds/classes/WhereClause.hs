module WhereClause where

import Data.List (intercalate)

class Literal a where
  literal :: a -> Maybe String

instance Literal Int where
  literal = Just . show

instance Literal Bool where
  literal b = Just (if b then "TRUE" else "FALSE")

instance Literal a => Literal (Maybe a) where
  literal m = m >>= literal

condition :: Literal a => String -> a -> String
condition column v = column ++ maybe " IS NULL" (" = " ++) (literal v)

conjunction :: [String] -> String
conjunction = ("WHERE " ++) . intercalate " AND "

-- The filter that selects a folder's notes, optionally by whether they are done.
whereClause :: Maybe Int -> Maybe Bool -> String
whereClause folder done = conjunction (condition "folder" folder : [condition "done" d | Just d <- [done]])
