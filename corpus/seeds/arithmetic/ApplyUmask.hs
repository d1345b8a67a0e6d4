module ApplyUmask where

import Data.Bits (complement, shiftR, testBit, (.&.))

triplet :: Int -> String
triplet bits = [if testBit bits i then c else '-' | (i, c) <- zip [2, 1, 0] "rwx"]

defaultMode :: Bool -> Int
defaultMode directory = if directory then 0o777 else 0o666

-- The permission letters of a new file or directory under a mask.
applyUmask :: Bool -> Int -> String
applyUmask directory mask = concatMap (triplet . shiftR mode) [6, 3, 0]
  where
    mode = defaultMode directory .&. complement mask
