{-# LANGUAGE DeriveTraversable #-}
module NormaliseStereo where

data Stereo a = Stereo a a deriving (Eq, Show, Functor, Foldable, Traversable)

-- Scales audio frames so that the loudest sample reaches the target level.
normaliseStereo :: Integer -> [Stereo Integer] -> [Stereo Integer]
normaliseStereo target frames
  | peak == 0 = frames
  | otherwise = fmap (fmap (\s -> s * target `quot` peak)) frames
  where
    peak = foldr (max . maximum . fmap abs) 0 frames
