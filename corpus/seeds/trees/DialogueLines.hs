module DialogueLines where

data Scene = Ending String | Prompt String Scene Scene deriving (Eq, Show)

-- What a character says as the player answers yes or no, until the answers run out.
dialogueLines :: Scene -> [Bool] -> [String]
dialogueLines (Ending line) _ = [line, "THE END"]
dialogueLines (Prompt line _ _) [] = [line]
dialogueLines (Prompt line yes no) (answer : answers)
  | null line = rest
  | otherwise = line : rest
  where
    rest = dialogueLines (if answer then yes else no) answers
