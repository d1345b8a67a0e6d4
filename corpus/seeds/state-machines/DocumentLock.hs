module DocumentLock where

data Request = Acquire Char | Release Char deriving (Eq, Show)

-- Who holds a document and who is waiting for it after some requests.
documentLock :: [Request] -> (Maybe Char, [Char])
documentLock = foldl handle (Nothing, [])
  where
    handle (Nothing, _) (Acquire who) = (Just who, [])
    handle (Just owner, queue) (Acquire who)
      | who == owner || who `elem` queue = (Just owner, queue)
      | otherwise = (Just owner, queue ++ [who])
    handle (owner, queue) (Release who)
      | owner /= Just who = (owner, filter (/= who) queue)
      | next : rest <- queue = (Just next, rest)
      | otherwise = (Nothing, [])
