module AvatarInitials where

import Data.Char (isAlpha)
import qualified Data.Text as T

-- Up to two capitals for an avatar, from the first and last words of a name.
avatarInitials :: T.Text -> T.Text
avatarInitials name = T.toUpper $ case filter (not . T.null) (map (T.filter isAlpha) (T.words name)) of
  [] -> T.pack "?"
  [only] -> T.take 2 only
  first : others -> T.take 1 first <> T.concat (map (T.take 1) (take 1 (reverse others)))
