module SequenceAnimations where

type Clip = (Int, Int -> Int)

followedBy :: Clip -> Clip -> Clip
followedBy (n, f) (m, g) = (n + m, \t -> if t < n then f t else g (t - n))

still :: Int -> Clip
still value = (0, const value)

-- The value at some moment of clips played one after another, then a resting value.
sequenceAnimations :: [(Int, Int -> Int)] -> Int -> Int -> Int
sequenceAnimations clips rest = snd (foldr followedBy (still rest) (filter ((> 0) . fst) clips)) . max 0
