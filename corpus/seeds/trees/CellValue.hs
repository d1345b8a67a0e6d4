module CellValue where

data Formula = Number Integer | Ref Int | Plus Formula Formula | Ratio Formula Formula | IfError Formula Formula
  deriving (Eq, Show)

-- The value of a spreadsheet formula, or the error that the cell shows.
cellValue :: [(Int, Integer)] -> Formula -> Either String Integer
cellValue sheet formula = case formula of
  Number n -> Right n
  Ref k -> maybe (Left "#REF") Right (lookup k sheet)
  Plus a b -> (+) <$> cellValue sheet a <*> cellValue sheet b
  Ratio a b -> do
    x <- cellValue sheet a
    y <- cellValue sheet b
    if y == 0 then Left "#DIV" else Right (x `quot` y)
  IfError a b -> either (const (cellValue sheet b)) Right (cellValue sheet a)
