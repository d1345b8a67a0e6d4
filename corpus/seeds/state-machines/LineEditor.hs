module LineEditor where

data Key = Type Char | Backspace | GoLeft | GoRight | Home | KillToEnd deriving (Eq, Show)

-- The text and cursor position of an input box after some keys.
lineEditor :: [Key] -> (String, Int)
lineEditor = go "" ""
  where
    go before after [] = (reverse before ++ after, length before)
    go before after (key : keys) = case (key, before, after) of
      (Type c, _, _) -> go (c : before) after keys
      (Backspace, _ : b, _) -> go b after keys
      (GoLeft, c : b, _) -> go b (c : after) keys
      (GoRight, _, c : a) -> go (c : before) a keys
      (Home, _, _) -> go "" (reverse before ++ after) keys
      (KillToEnd, _, _) -> go before "" keys
      _ -> go before after keys
