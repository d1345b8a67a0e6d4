module TuneSetting where

-- Nudges a setting up or down while that lowers its cost, for at most twenty steps.
tuneSetting :: (Int -> Int) -> Int -> Int
tuneSetting cost start = snd (until done improve (0 :: Int, start))
  where
    done (steps, x) = steps >= 20 || all (\y -> cost y >= cost x) [x - 1, x + 1]
    improve (steps, x) = (steps + 1, if cost (x - 1) <= cost (x + 1) then x - 1 else x + 1)
