module BreadcrumbTrail where

import Data.Foldable (asum)

data Menu = Menu { pageId :: Int, caption :: String, submenus :: [Menu] } deriving (Eq, Show)

-- The captions from the top of a menu down to the first entry for a page.
breadcrumbTrail :: Int -> Menu -> Maybe [String]
breadcrumbTrail page menu
  | pageId menu == page = Just [caption menu]
  | otherwise = (caption menu :) <$> asum (map (breadcrumbTrail page) (submenus menu))
