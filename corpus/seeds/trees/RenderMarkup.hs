module RenderMarkup where

data Markup = Plain String | Bold Markup | Sequence [Markup] deriving (Eq, Show)

escape :: Char -> String
escape '<' = "&lt;"
escape '&' = "&amp;"
escape c = [c]

wrap :: String -> String
wrap "" = ""
wrap s = "<b>" ++ s ++ "</b>"

-- Renders rich text as HTML without nested or empty bold tags.
renderMarkup :: Markup -> String
renderMarkup = go False
  where
    go _ (Plain s) = concatMap escape s
    go bold (Bold m) = if bold then go True m else wrap (go True m)
    go bold (Sequence ms) = concatMap (go bold) ms
