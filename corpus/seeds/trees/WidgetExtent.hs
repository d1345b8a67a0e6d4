module WidgetExtent where

data Widget = Box Int Int | Beside Widget Widget | Above Widget Widget | Padded Int Widget
  deriving (Eq, Show)

sideBySide :: (Int, Int) -> (Int, Int) -> (Int, Int)
sideBySide (w, h) (w', h') = (w + w', max h h')

turn :: (Int, Int) -> (Int, Int)
turn (w, h) = (h, w)

-- The width and height that a layout needs.
widgetExtent :: Widget -> (Int, Int)
widgetExtent (Box w h) = (max 0 w, max 0 h)
widgetExtent (Beside a b) = sideBySide (widgetExtent a) (widgetExtent b)
widgetExtent (Above a b) = turn (sideBySide (turn (widgetExtent a)) (turn (widgetExtent b)))
widgetExtent (Padded p inner) = let (w, h) = widgetExtent inner in (w + 2 * p, h + 2 * p)
