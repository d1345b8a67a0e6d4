module EnvelopeLines where

data Address = Address
  { recipient :: String
  , company :: Maybe String
  , street :: String
  , postcode :: String
  , town :: String
  } deriving (Eq, Show)

-- The non-empty lines to print on an envelope.
envelopeLines :: Address -> [String]
envelopeLines a = filter (not . null) (recipient a : careOf ++ [street a, lastLine])
  where
    careOf = case company a of
      Just c | c /= recipient a -> ["c/o " ++ c]
      _ -> []
    lastLine = unwords (filter (not . null) [postcode a, town a])
