module SwapExtension where

-- Gives a file name a new extension, treating a leading dot as part of the name.
swapExtension :: String -> String -> String
swapExtension ext file = stem ++ suffix
  where
    stem = case break (`elem` "./") (reverse file) of
      (_, '.' : before@(c : _)) | c /= '/' -> reverse before
      _ -> file
    suffix = case dropWhile (== '.') ext of
      "" -> ""
      e -> '.' : e
