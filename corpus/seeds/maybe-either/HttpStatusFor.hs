module HttpStatusFor where

data Denied = Anonymous | NotOwner | Throttled Int deriving (Eq, Show)

deniedCode :: Denied -> (Int, Maybe Int)
deniedCode Anonymous = (401, Nothing)
deniedCode NotOwner = (403, Nothing)
deniedCode (Throttled wait) = (429, Just (max 1 wait))

foundCode :: Maybe [a] -> Int
foundCode = maybe 404 (\body -> if null body then 204 else 200)

-- The status code and optional retry delay for a handler's result.
httpStatusFor :: Either Denied (Maybe String) -> (Int, Maybe Int)
httpStatusFor = either deniedCode (\found -> (foundCode found, Nothing))
