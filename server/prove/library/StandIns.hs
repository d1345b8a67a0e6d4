
-- * Stand-ins
--
-- The search for inputs takes these for library functions that have no model. They are only near
-- enough: a container is a list with no repeats, and a letter is an ASCII one. No proof uses them.
-- Each is named for its group of modules and its function, and takes the same dictionaries.

char_isUpper, char_isLower, char_isAlpha, char_isAlphaNum, char_isHexDigit, char_isSpace :: Char -> Bool
char_isUpper = isAsciiUpper
char_isLower = isAsciiLower
char_isAlpha c = isAsciiLower c || isAsciiUpper c
char_isAlphaNum c = isAlpha c || isDigit c
char_isHexDigit c = isDigit c || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F')
char_isSpace c = c == ' ' || c == '\n' || c == '\t'
char_toUpper c = if isAsciiLower c then chr (ord c - 32) else c
char_toLower c = if isAsciiUpper c then chr (ord c + 32) else c
char_digitToInt c = if isDigit c then ord c - 48 else if isHexDigit c then ord (toLower c) - 87 else undefined

text_pack, text_unpack, text_reverse, text_toUpper, text_toLower :: String -> String
text_pack = id
text_unpack = id
text_empty = ""
text_singleton c = [c]
text_cons = (:)
text_append = (++)
text_concat = List.concat
text_intercalate = intercalate
text_length = List.length
text_null = List.null
text_head = head
text_last = last
text_uncons = uncons
text_reverse = reverse
text_map = map
text_toUpper = map toUpper
text_toLower = map toLower
text_filter = filter
text_take = take
text_drop = drop
text_takeWhile = takeWhile
text_dropWhile = dropWhile
text_foldl' f z = List.foldl' f z
text_words = words
text_lines = lines
text_all, text_any :: (Char -> Bool) -> String -> Bool
text_all = all
text_any = any
text_isPrefixOf, text_isSuffixOf, text_isInfixOf :: String -> String -> Bool
text_isPrefixOf = isPrefixOf
text_isSuffixOf a b = reverse a `isPrefixOf` reverse b
text_isInfixOf a b = a `isPrefixOf` b || (not (null b) && text_isInfixOf a (tail b))
text_stripPrefix :: String -> String -> Maybe String
text_stripPrefix a b = if a `isPrefixOf` b then Just (drop (length a) b) else Nothing
text_splitOn :: String -> String -> [String]
text_splitOn _ [] = [[]]
text_splitOn separator s@(c : cs) = case text_stripPrefix separator s of
  Just rest -> [] : text_splitOn separator rest
  Nothing -> let pieces = text_splitOn separator cs in (c : head pieces) : tail pieces

map_lookup :: Ord k => k -> [(k, v)] -> Maybe v
map_lookup = lookup
map_member :: Ord k => k -> [(k, v)] -> Bool
map_member k = isJust . lookup k
map_findWithDefault :: Ord k => v -> k -> [(k, v)] -> v
map_findWithDefault z k = fromMaybe z . lookup k
map_fromList :: Ord k => [(k, v)] -> [(k, v)]
map_fromList = id
map_toList = id
map_toAscList = id

set_member :: Ord a => a -> [a] -> Bool
set_member = elem
set_fromList :: Ord a => [a] -> [a]
set_fromList = id
set_toList = id
set_toAscList = id

whole_enumFromThen :: Integral a => a -> a -> [a]
whole_enumFromThen a b = a : whole_enumFromThen b (2 * b - a)
whole_enumFromThenTo :: Integral a => a -> a -> a -> [a]
whole_enumFromThenTo a b end = takeWhile (if a <= b then (<= end) else (>= end)) (whole_enumFromThen a b)
whole_shiftR :: Integral a => a -> Int -> a
whole_shiftR a n = a `div` product (replicate n 2)
whole_testBit :: Integral a => a -> Int -> Bool
whole_testBit a n = odd (whole_shiftR a n)
whole_complement :: Integral a => a -> a
whole_complement a = -1 - a
