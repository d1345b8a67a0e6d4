module ChooseMove where

bestBy :: (a -> Int) -> [a] -> Maybe a
bestBy value = foldl keep Nothing
  where
    keep (Just b) x | value b >= value x = Just b
    keep _ x = Just x

afterReply :: (Int -> [Int]) -> (Int -> Int) -> Int -> Int
afterReply moves value position = case moves position of
  [] -> value position
  replies -> minimum (map value replies)

-- The move that leaves a player best off after the opponent's best reply.
chooseMove :: (Int -> [Int]) -> (Int -> Int) -> Int -> Maybe Int
chooseMove moves value = bestBy (afterReply moves value) . moves
