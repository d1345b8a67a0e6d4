module GreetingName where

import Data.Maybe (catMaybes, listToMaybe)

-- How to address a customer, given an optional nickname, title and surname.
greetingName :: Maybe String -> Maybe String -> Maybe String -> String
greetingName nick title surname =
  maybe "Hello" ("Dear " ++) . listToMaybe . filter (not . null) $ catMaybes [nick, formal, surname]
  where
    formal = (\t s -> t ++ " " ++ s) <$> title <*> surname
