module LayeredTheme where

import Data.Monoid (Any (..), Last (..))

data Theme = Theme (Last Int) Any [String] deriving (Eq, Show)

instance Semigroup Theme where
  Theme a b c <> Theme a' b' c' = Theme (a <> a') (b <> b') (c' <> c)

instance Monoid Theme where
  mempty = Theme mempty mempty mempty

layer :: (Maybe Int, Bool, [String]) -> Theme
layer (size, contrast, fonts) = Theme (Last size) (Any contrast) fonts

resolve :: Theme -> (Int, [String])
resolve (Theme (Last size) (Any contrast) fonts) =
  (maybe 12 (max 6) size + (if contrast then 2 else 0), fonts ++ ["serif"])

-- The font size and font preferences that result from a stack of style sheets.
layeredTheme :: [(Maybe Int, Bool, [String])] -> (Int, [String])
layeredTheme = resolve . foldMap layer
