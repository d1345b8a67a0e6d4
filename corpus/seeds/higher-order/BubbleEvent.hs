module BubbleEvent where

-- Passes an event up through handlers until one swallows it, listing who saw it.
bubbleEvent :: [(Char, Int -> Maybe Int)] -> Int -> ([Char], Maybe Int)
bubbleEvent [] event = ([], Just event)
bubbleEvent ((name, handle) : parents) event =
  maybe ([name], Nothing) (prepend . bubbleEvent parents) (handle event)
  where
    prepend (seen, outcome) = (name : seen, outcome)
