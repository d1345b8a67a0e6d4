module ExportRow where

import Data.List (intercalate)

needsQuotes :: String -> Bool
needsQuotes cell = any (`elem` ";\"\n") cell || take 1 cell == " "

quoted :: String -> String
quoted cell = "\"" ++ concatMap (\c -> if c == '"' then "\"\"" else [c]) cell ++ "\""

-- One semicolon-separated spreadsheet row, with a dash for each missing cell.
exportRow :: [Maybe String] -> String
exportRow = intercalate ";" . map (maybe "-" render)
  where
    render cell = if needsQuotes cell then quoted cell else cell
