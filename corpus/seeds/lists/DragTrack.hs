module DragTrack where

-- Moves a track of a playlist to another position, if there is such a track.
dragTrack :: Int -> Int -> [a] -> [a]
dragTrack from to tracks = case splitAt from tracks of
  (before, t : after) | from >= 0 ->
    let (front, back) = splitAt to (before ++ after) in front ++ t : back
  _ -> tracks
