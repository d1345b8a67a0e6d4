module AlignLedgerColumns where

import qualified Data.Text as T

widest :: [T.Text] -> Int
widest = foldr (max . T.length) 0

figure :: Int -> T.Text
figure n
  | n < 0 = T.pack ("(" ++ drop 1 (show n) ++ ")")
  | otherwise = T.pack (show n)

-- Lines up names on the left and amounts on the right, with debts in brackets.
alignLedgerColumns :: [(T.Text, Int)] -> [T.Text]
alignLedgerColumns rows = zipWith line names figures
  where
    names = map fst rows
    figures = map (figure . snd) rows
    line n f = T.justifyLeft (widest names + 1) ' ' n <> T.justifyRight (widest figures) ' ' f
