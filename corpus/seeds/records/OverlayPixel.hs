module OverlayPixel where

data Pixel = Pixel { red :: Int, green :: Int, blue :: Int } deriving (Eq, Show)

byte :: Int -> Int
byte = max 0 . min 255

mix :: Int -> Int -> Int -> Int
mix alpha front back = (byte front * alpha + byte back * (255 - alpha)) `div` 255

-- Paints one pixel over another with the given opacity.
overlayPixel :: Int -> Pixel -> Pixel -> Pixel
overlayPixel opacity f b = Pixel (channel red) (channel green) (channel blue)
  where
    channel get = mix (byte opacity) (get f) (get b)
