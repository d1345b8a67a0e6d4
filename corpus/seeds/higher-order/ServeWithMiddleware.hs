module ServeWithMiddleware where

type Handler = Int -> Either String Int

requiring :: (Int -> Bool) -> Handler -> Handler
requiring allowed next request = if allowed request then next request else Left "denied"

recovering :: Int -> Handler -> Handler
recovering fallback next = either (const (Right fallback)) Right . next

rewriting :: (Int -> Int) -> Handler -> Handler
rewriting f next = next . f

-- Runs a handler behind a rewrite, an access check and a fallback page.
serveWithMiddleware :: (Int -> Int) -> (Int -> Bool) -> (Int -> Either String Int) -> Int -> Either String Int
serveWithMiddleware rewrite allowed = rewriting rewrite . requiring allowed . recovering 0
