module RedactDocument where

data Value = Null | Number Int | Str String | List [Value] | Object [(String, Value)]
  deriving (Eq, Show)

-- Blanks the values of private fields at any depth and drops null fields.
redactDocument :: [String] -> Value -> Value
redactDocument private value = case value of
  List vs -> List (map (redactDocument private) vs)
  Object fields -> Object [(k, clean k v) | (k, v) <- fields, v /= Null]
  _ -> value
  where
    clean k v = if k `elem` private then Str "***" else redactDocument private v
