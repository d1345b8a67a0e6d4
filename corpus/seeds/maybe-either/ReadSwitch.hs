module ReadSwitch where

import Data.Char (toLower)

truthy :: String -> Maybe Bool
truthy s
  | s `elem` ["1", "y", "on"] = Just True
  | s `elem` ["0", "n", "off"] = Just False
  | otherwise = Nothing

note :: e -> Maybe a -> Either e a
note e = maybe (Left e) Right

-- Reads a yes-or-no setting, using the default only when it is absent or blank.
readSwitch :: Bool -> String -> [(String, String)] -> Either String Bool
readSwitch def key settings = case lookup key settings of
  Nothing -> Right def
  Just "" -> Right def
  Just raw -> note ("bad value for " ++ key) (truthy (map toLower raw))
