module QueryParameters where

import qualified Data.Text as T

-- The named parameters after the question mark of an address.
queryParameters :: T.Text -> [(T.Text, Maybe T.Text)]
queryParameters url = filter (not . T.null . fst) (map pair (T.split (== '&') query))
  where
    query = T.drop 1 (T.dropWhile (/= '?') (T.takeWhile (/= '#') url))
    pair piece =
      let (key, rest) = T.break (== '=') piece
      in (key, T.map unplus . snd <$> T.uncons rest)
    unplus c = if c == '+' then ' ' else c
