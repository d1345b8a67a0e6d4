module ClipToViewport where

data Rect = Rect { left :: Int, top :: Int, width :: Int, height :: Int }
  deriving (Eq, Show)

right :: Rect -> Int
right r = left r + width r

bottom :: Rect -> Int
bottom r = top r + height r

-- The part of a window that is visible in the viewport, if any.
clipToViewport :: Rect -> Rect -> Maybe Rect
clipToViewport view win =
  let x = max (left view) (left win)
      y = max (top view) (top win)
      w = min (right view) (right win) - x
      h = min (bottom view) (bottom win) - y
  in if w > 0 && h > 0 then Just (Rect x y w h) else Nothing
