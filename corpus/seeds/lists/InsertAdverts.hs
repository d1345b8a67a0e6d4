module InsertAdverts where

-- Puts an advert after every few stories while adverts last, but never at the end.
insertAdverts :: Int -> [a] -> [a] -> [a]
insertAdverts _ [] stories = stories
insertAdverts every (ad : ads) stories = case splitAt (max 1 every) stories of
  (block, []) -> block
  (block, rest) -> block ++ [ad] ++ insertAdverts every ads rest
