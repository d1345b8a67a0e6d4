module GuestListPhrase where

others :: Int -> String
others 1 = "1 other"
others n = show n ++ " others"

joined :: [String] -> String
joined [] = "nobody"
joined [a] = a
joined [a, b] = a ++ " and " ++ b
joined (a : rest) = a ++ ", " ++ joined rest

-- Names the first few guests and counts the rest.
guestListPhrase :: Int -> [String] -> String
guestListPhrase limit guests = case splitAt (max 1 limit) (filter (/= "") guests) of
  (named, []) -> joined named
  (named, rest) -> joined (named ++ [others (length rest)])
