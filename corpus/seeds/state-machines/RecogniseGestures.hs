module RecogniseGestures where

data Touch = Press Int | Move Int | Release deriving (Eq, Show)

data Gesture = Tap Int | Swipe Int deriving (Eq, Show)

classify :: Int -> Int -> Gesture
classify from to = if abs (to - from) < 8 then Tap from else Swipe (to - from)

track :: Maybe (Int, Int) -> Touch -> (Maybe (Int, Int), [Gesture])
track _ (Press x) = (Just (x, x), [])
track (Just (from, _)) (Move x) = (Just (from, x), [])
track (Just (from, to)) Release = (Nothing, [classify from to])
track Nothing _ = (Nothing, [])

-- The taps and swipes in a stream of touches on a slider.
recogniseGestures :: [Touch] -> [Gesture]
recogniseGestures = snd . foldl feed (Nothing, [])
  where
    feed (state, seen) touch = (seen ++) <$> track state touch
