module OutrightWinner where

import Data.List (foldl')
import qualified Data.Map.Strict as Map

lastBallots :: [(Int, Char)] -> [Char]
lastBallots = Map.elems . Map.fromList

tally :: [Char] -> Map.Map Char Int
tally = foldl' (\m c -> Map.insertWith (+) c 1 m) Map.empty

-- The candidate with two thirds of the votes, counting each voter's last ballot.
outrightWinner :: [(Int, Char)] -> Maybe Char
outrightWinner ballots = fst <$> Map.lookupMin (Map.filter enough (tally votes))
  where
    votes = lastBallots ballots
    enough n = 3 * n >= 2 * length votes
