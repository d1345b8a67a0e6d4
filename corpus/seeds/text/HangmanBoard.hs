module HangmanBoard where

import Data.Char (isAlpha, toLower)
import Data.List (intersperse, nub)

reveal :: String -> Char -> Char
reveal guesses c = if not (isAlpha c) || toLower c `elem` guesses then c else '_'

misses :: String -> String -> Int
misses secret = length . filter (`notElem` map toLower secret) . nub

-- The word as the player sees it and the lives left; all is shown once they run out.
hangmanBoard :: String -> String -> (String, Int)
hangmanBoard secret typed = (intersperse ' ' shown, lives)
  where
    guesses = map toLower typed
    lives = max 0 (6 - misses secret guesses)
    shown = if lives == 0 then secret else map (reveal guesses) secret
