module RelativeLink where

dropShared :: [String] -> [String] -> ([String], [String])
dropShared (a : as) (b : bs) | a == b = dropShared as bs
dropShared as bs = (as, bs)

meaningful :: [String] -> [String]
meaningful = filter (`notElem` ["", "."])

-- The steps that lead from one folder of a site to another.
relativeLink :: [String] -> [String] -> [String]
relativeLink here there = case dropShared (meaningful here) (meaningful there) of
  ([], []) -> ["."]
  (up, down) -> (".." <$ up) ++ down
