module ShiftSubtitles where

type Cue = (Int, Int, String)

delay :: Int -> Cue -> Cue
delay ms (from, to, line) = (max 0 (from + ms), to + ms, line)

showable :: Cue -> Bool
showable (from, to, line) = to > from && not (null line)

cutOverlaps :: [Cue] -> [Cue]
cutOverlaps ((from, to, line) : rest@((next, _, _) : _)) = (from, min to next, line) : cutOverlaps rest
cutOverlaps cues = cues

-- Delays subtitles, ends each before the next and drops those left with no time.
shiftSubtitles :: Int -> [Cue] -> [Cue]
shiftSubtitles ms = filter showable . cutOverlaps . map (delay ms)
