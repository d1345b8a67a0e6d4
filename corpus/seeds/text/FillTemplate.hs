module FillTemplate where

-- Replaces each name in braces by its value, leaving unknown names as they are.
fillTemplate :: [(String, String)] -> String -> String
fillTemplate _ [] = []
fillTemplate vars ('{' : rest)
  | (name, '}' : after) <- break (== '}') rest
  , Just value <- lookup name vars
  = value ++ fillTemplate vars after
fillTemplate vars (c : rest) = c : fillTemplate vars rest
