module SignupProblems where

import Data.Char (isAlphaNum)
import Data.Maybe (catMaybes)

checkHandle :: String -> Maybe String
checkHandle h
  | length h < 3 = Just "handle too short"
  | not (all isAlphaNum h) = Just "handle has symbols"
  | otherwise = Nothing

checkAge :: Maybe Int -> Maybe String
checkAge Nothing = Just "age missing"
checkAge (Just n) = if n < 13 then Just "too young" else Nothing

checkTerms :: Bool -> Maybe String
checkTerms accepted = if accepted then Nothing else Just "terms not accepted"

-- The handle of a valid form, or everything that is wrong with the form.
signupProblems :: String -> Maybe Int -> Bool -> Either [String] String
signupProblems handle years accepted =
  case catMaybes [checkHandle handle, checkAge years, checkTerms accepted] of
    [] -> Right handle
    problems -> Left problems
