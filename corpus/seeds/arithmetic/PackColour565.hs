module PackColour565 where

import Data.Bits (shiftL, shiftR, (.|.))

-- Packs a colour into the sixteen bits that a small display takes.
packColour565 :: Int -> Int -> Int -> Int
packColour565 r g b = (top 5 r `shiftL` 11) .|. (top 6 g `shiftL` 5) .|. top 5 b
  where
    top bits v = max 0 (min 255 v) `shiftR` (8 - bits)
