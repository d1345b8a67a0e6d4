module QuizMarks where

-- A quiz score where right answers in a row earn more and a wrong one costs a point.
quizMarks :: Eq a => [a] -> [Maybe a] -> Int
quizMarks key answers = go 0 1 (zip key answers)
  where
    go total _ [] = total
    go total _ ((_, Nothing) : rest) = go total 1 rest
    go total worth ((right, Just given) : rest) =
      if given == right
        then go (total + worth) (min 3 (worth + 1)) rest
        else go (max 0 (total - 1)) 1 rest
