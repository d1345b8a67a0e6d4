module ScrollThumb where

-- The offset and length of a scroll bar's thumb.
scrollThumb :: Integer -> Integer -> Integer -> (Integer, Integer)
scrollThumb viewport content scrolled
  | viewport <= 0 = (0, 0)
  | content <= viewport = (0, viewport)
  | otherwise =
      let size = min viewport (max 16 (viewport * viewport `div` content))
          hidden = content - viewport
      in ((viewport - size) * max 0 (min hidden scrolled) `div` hidden, size)
