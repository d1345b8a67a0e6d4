module ThumbnailSize where

-- Completes a requested width or height so that the picture keeps its shape.
thumbnailSize :: (Integer, Integer) -> Maybe Integer -> Maybe Integer -> Maybe (Integer, Integer)
thumbnailSize (w, h) _ _ | w <= 0 || h <= 0 = Nothing
thumbnailSize size Nothing Nothing = Just size
thumbnailSize (w, h) (Just tw) Nothing = Just (tw, h * tw `div` w)
thumbnailSize (w, h) Nothing (Just th) = Just (w * th `div` h, th)
thumbnailSize (w, h) (Just tw) (Just th)
  | tw * h <= th * w = Just (tw, h * tw `div` w)
  | otherwise = Just (w * th `div` h, th)
