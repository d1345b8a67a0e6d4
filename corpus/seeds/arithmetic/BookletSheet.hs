module BookletSheet where

-- The sheet, counted from one, and the side on which a page of a folded booklet falls.
bookletSheet :: Int -> Int -> Maybe (Int, Bool)
bookletSheet pages page
  | page < 1 || page > pages || pages > 400 = Nothing
  | otherwise = Just (fromEdge `div` 2 + 1, even fromEdge)
  where
    padded = pages + negate pages `mod` 4
    fromEdge = min (page - 1) (padded - page)
