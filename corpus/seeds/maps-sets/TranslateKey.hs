module TranslateKey where

import Data.Foldable (asum)
import qualified Data.Map as Map
import Data.Maybe (fromMaybe)

fallbacks :: String -> [String]
fallbacks locale = [locale, takeWhile (/= '-') locale, "en"]

phrase :: Map.Map String (Map.Map Int String) -> Int -> String -> Maybe String
phrase catalogue key locale = Map.lookup locale catalogue >>= Map.lookup key

-- A message in the closest available language, or a placeholder.
translateKey :: Map.Map String (Map.Map Int String) -> String -> Int -> String
translateKey catalogue locale key =
  fromMaybe ('#' : show key) (asum (map (phrase catalogue key) (fallbacks locale)))
