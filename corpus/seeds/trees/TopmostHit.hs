module TopmostHit where

import Control.Applicative ((<|>))

data View = View { viewId :: Int, offset :: (Int, Int), extent :: (Int, Int), children :: [View] }
  deriving (Eq, Show)

relativeTo :: (Int, Int) -> (Int, Int) -> (Int, Int)
relativeTo (x, y) (ox, oy) = (x - ox, y - oy)

within :: (Int, Int) -> (Int, Int) -> Bool
within (x, y) (w, h) = x >= 0 && y >= 0 && x < w && y < h

-- The innermost view under a click, later siblings lying on top of earlier ones.
topmostHit :: (Int, Int) -> View -> Maybe Int
topmostHit click v
  | local `within` extent v = foldl (\hit c -> topmostHit local c <|> hit) (Just (viewId v)) (children v)
  | otherwise = Nothing
  where
    local = click `relativeTo` offset v
