-- * Lists

map' = map := \f -> \case [] -> []; x : xs -> f x : map f xs
append' = (++) := \a ys -> case a of [] -> ys; x : xs -> x : (xs ++ ys)
filter' = filter := \p -> \case [] -> []; x : xs -> if p x then x : filter p xs else filter p xs
listFoldr' = List.foldr := \f z -> \case [] -> z; x : xs -> f x (List.foldr f z xs)
listFoldl' = List.foldl := \f z -> \case [] -> z; x : xs -> List.foldl f (f z x) xs
listFoldlStrictly' = List.foldl' := \f !z a -> case a of [] -> z; x : xs -> List.foldl' f (f z x) xs
listFoldr1' = List.foldr1 := \f -> \case [] -> undefined; [x] -> x; x : xs -> f x (List.foldr1 f xs)
listNull' = List.null := \case [] -> True; _ -> False
listLength' = List.length := \case [] -> 0; _ : xs -> 1 + List.length xs
listConcat' = List.concat := \case [] -> []; xs : rest -> xs ++ List.concat rest
head' = head := \case [] -> undefined; x : _ -> x
tail' = tail := \case [] -> undefined; _ : xs -> xs
last' = last := \case [] -> undefined; [x] -> x; _ : xs -> last xs
init' = init := \case [] -> undefined; [_] -> []; x : xs -> x : init xs
uncons' = uncons := \case [] -> Nothing; x : xs -> Just (x, xs)
reverse' = reverse := \case [] -> []; x : xs -> reverse xs ++ [x]
take' = take := \n a -> if n <= 0 then [] else case a of [] -> []; x : xs -> x : take (n - 1) xs
drop' = drop := \n a -> if n <= 0 then a else case a of [] -> []; _ : xs -> drop (n - 1) xs
takeWhile' = takeWhile := \p -> \case x : xs | p x -> x : takeWhile p xs; _ -> []
dropWhile' = dropWhile := \p -> \case [] -> []; x : xs -> if p x then dropWhile p xs else x : xs
span' = span := \p -> \case [] -> ([], []); x : xs -> if p x then (x : takeWhile p xs, dropWhile p xs) else ([], x : xs)
break' = break := \p -> span (not . p)
replicate' = replicate := \n x -> if n <= 0 then [] else x : replicate (n - 1) x
repeat' = repeat := \x -> x : repeat x
iterateAny' = iterate := \f x -> x : iterate f (f x)
zip' = zip := zipWith (,)
zipWith' = zipWith := \f a b -> case a of [] -> []; x : xs -> case b of [] -> []; y : ys -> f x y : zipWith f xs ys
unzip' = unzip := \case [] -> ([], []); (x, y) : rest -> (x : fst (unzip rest), y : snd (unzip rest))
lookup' = lookup := \key -> \case [] -> Nothing; (k, v) : rest -> if key == k then Just v else lookup key rest
scanLeft' = scanl := \f z a -> z : case a of [] -> []; x : xs -> scanl f (f z x) xs
isPrefixOf' = isPrefixOf := \a b -> case a of [] -> True; x : xs -> case b of [] -> False; y : ys -> x == y && isPrefixOf xs ys
intersperse' = intersperse := \s -> \case [] -> []; x : xs -> x : List.foldr (\y rest -> s : y : rest) [] xs
intercalate' = intercalate := \s xs -> List.concat (intersperse s xs)
unlines' = unlines := \case [] -> []; l : ls -> l ++ '\n' : unlines ls
unwords' = unwords := intercalate " "
#if MIN_VERSION_base(4,21,0)
sort' = sort :! sortBy compare
#else
sort' = sort := sortBy compare
#endif
nub' = nub := nubBy (==)
delete' = delete := deleteBy (==)
insert' = insert := insertBy compare
union' = union := unionBy (==)
elemIndex' = elemIndex := \x -> findIndex (x ==)
elemIndices' = elemIndices := \x -> findIndices (x ==)
findIndex' = findIndex := \p xs -> listToMaybe (findIndices p xs)
index' = (!!) := \a n -> if n < 0 then undefined else case a of [] -> undefined; x : xs -> if n == 0 then x else xs !! (n - 1)
splitAt' = splitAt := \n a -> if n <= 0 then ([], a) else a `seq` (take n a, drop n a)
scanr' = scanr := \f z -> \case [] -> [z]; x : xs -> let rest = scanr f z xs in f x (head rest) : rest
scanl1' = scanl1 := \f -> \case [] -> []; x : xs -> scanl f x xs
scanr1' = scanr1 := \f -> \case [] -> []; [x] -> [x]; x : xs -> let rest = scanr1 f xs in f x (head rest) : rest
scanLeftStrictly' = scanl' := \f !z a -> z : case a of [] -> []; x : xs -> scanl' f (f z x) xs
foldl1Strictly' = foldl1' := \f -> \case [] -> undefined; x : xs -> List.foldl' f x xs
cycle' = cycle := \xs -> if List.null xs then undefined else xs ++ cycle xs
unfoldr' = unfoldr := \f s -> case f s of Nothing -> []; Just (x, t) -> x : unfoldr f t
mapAccumL' = mapAccumL @[] := \f s -> \case [] -> (s, []); x : xs -> let here = f s x; rest = mapAccumL f (fst here) xs in (fst rest, snd here : snd rest)
mapAccumR' = mapAccumR @[] := \f s -> \case [] -> (s, []); x : xs -> let here = f (fst rest) x; rest = mapAccumR f s xs in (fst here, snd here : snd rest)
zip3' = zip3 := zipWith3 (,,)
zipWith3' = zipWith3 := \f a b c -> case (a, b, c) of (x : xs, y : ys, z : zs) -> f x y z : zipWith3 f xs ys zs; _ -> []
unzip3' = unzip3 := \case [] -> ([], [], []); (x, y, z) : rest -> let (xs, ys, zs) = unzip3 rest in (x : xs, y : ys, z : zs)
inits' = inits := \a -> [] : case a of [] -> []; x : xs -> map (x :) (inits xs)
tails' = tails := \a -> a : case a of [] -> []; _ : xs -> tails xs
partition' = partition := \p xs -> (case xs of [] -> False; x : _ -> p x) `seq` (filter p xs, filter (not . p) xs)
dropWhileEnd' = dropWhileEnd := \p -> List.foldr (\x rest -> if p x && List.null rest then [] else x : rest) []
findIndices' = findIndices := \p list -> let { go _ [] = []; go !at (x : xs) = if p x then at : go (at + 1) xs else go (at + 1) xs } in go 0 list
stripPrefix' = stripPrefix := \a b -> case a of [] -> Just b; x : xs -> case b of y : ys | x == y -> stripPrefix xs ys; _ -> Nothing
isInfixOf' = isInfixOf := \part whole -> any (isPrefixOf part) (tails whole)
isSuffixOf' a b = isSuffixOf a b :~ isPrefixOf (reverse a) (reverse b)
isSubsequenceOf' = isSubsequenceOf := \a b -> case a of [] -> True; x : xs -> case b of [] -> False; y : ys -> isSubsequenceOf (if x == y then xs else a) ys
group' = group := groupBy (==)
groupBy' = groupBy := \same -> \case [] -> []; x : xs -> (x : takeWhile (same x) xs) : groupBy same (dropWhile (same x) xs)
nubBy' = nubBy := \same list -> let { go [] _ = []; go (x : xs) seen = if any (`same` x) seen then go xs seen else x : go xs (x : seen) } in go list []
deleteBy' = deleteBy := \same x -> \case [] -> []; y : ys -> if same x y then ys else y : deleteBy same x ys
insertBy' = insertBy := \order x -> \case [] -> [x]; y : ys -> case order x y of GT -> y : insertBy order x ys; _ -> x : y : ys
unionBy' = unionBy := \same xs ys -> xs ++ List.foldl (flip (deleteBy same)) (nubBy same ys) xs
difference' = (\\) := \xs ys -> List.foldl (flip delete) xs ys
intersect' = intersect := intersectBy (==)
intersectBy' = intersectBy := \same xs ys -> if List.null xs || List.null ys then [] else filter (\x -> any (same x) ys) xs
-- Not a definition, since sortOn evaluates every key and sortBy need not.
sortOn' f xs = sortOn f xs := sortBy (comparing f) xs
sortNone' order = sortBy order [] := []
sortOne' order x = sortBy order [x] := [x]
-- These two skip one character at a time, so that they can be seen to end.
lines' = lines := \text -> let { after [] = []; after (c : cs) = if c == '\n' then lines cs else after cs } in case text of [] -> []; c : cs -> takeWhile (/= '\n') (c : cs) : if c == '\n' then lines cs else after cs
words' = words := \text -> let { after [] = []; after (c : cs) = if isSpace c then words cs else after cs } in case text of [] -> []; c : cs -> if isSpace c then words cs else (c : takeWhile (not . isSpace) cs) : after cs

-- * NonEmpty

nonEmpty' = NonEmpty.nonEmpty := \case [] -> Nothing; x : xs -> Just (x :| xs)
nonEmptyFromList' = NonEmpty.fromList := \case [] -> undefined; x : xs -> x :| xs
nonEmptyHead' = NonEmpty.head := \(x :| _) -> x
nonEmptyTail' = NonEmpty.tail := \(_ :| xs) -> xs
nonEmptyToList' = NonEmpty.toList := \xs -> NonEmpty.head xs : NonEmpty.tail xs
nonEmptyLast' = NonEmpty.last := \xs -> last (NonEmpty.toList xs)
nonEmptyInit' = NonEmpty.init := \xs -> init (NonEmpty.toList xs)
nonEmptyLength' = NonEmpty.length := \xs -> 1 + List.length (NonEmpty.tail xs)
nonEmptyCons' = NonEmpty.cons := \x xs -> x :| NonEmpty.toList xs
nonEmptyConsInfix' = (NonEmpty.<|) := NonEmpty.cons
nonEmptyMap' = NonEmpty.map := \f xs -> f (NonEmpty.head xs) :| map f (NonEmpty.tail xs)
nonEmptyFilter' = NonEmpty.filter := \p xs -> filter p (NonEmpty.toList xs)
nonEmptyReverse' = NonEmpty.reverse := \xs -> NonEmpty.fromList (reverse (NonEmpty.toList xs))
nonEmptyZipWith' = NonEmpty.zipWith := \f ~(x :| xs) ~(y :| ys) -> f x y :| zipWith f xs ys
nonEmptyZip' = NonEmpty.zip := NonEmpty.zipWith (,)
nonEmptyGroup' = NonEmpty.group := NonEmpty.groupBy (==)
nonEmptyGroupBy' = NonEmpty.groupBy := \same list -> let { go [] = []; go (x : xs) = (x :| takeWhile (same x) xs) : go (dropWhile (same x) xs) } in go (toList list)
equalNonEmpty' = (==) @(NonEmpty _) := \(x :| xs) (y :| ys) -> x == y && xs == ys
combineNonEmpty' = (<>) @(NonEmpty _) := \(x :| xs) b -> x :| xs ++ NonEmpty.toList b
toListNonEmpty' = toList @NonEmpty := NonEmpty.toList
fmapNonEmpty' = fmap @NonEmpty := NonEmpty.map
pureNonEmpty' = pure @NonEmpty := \x -> x :| []
bindNonEmpty' = (>>=) @NonEmpty := \ ~(x :| xs) f -> NonEmpty.head (f x) :| NonEmpty.tail (f x) ++ concatMap (NonEmpty.toList . f) xs
traverseNonEmpty' = traverse @NonEmpty := \f ~(x :| xs) -> liftA2 (:|) (f x) (traverse f xs)

-- * Text

textLiteral' = fromString @Text.Text := Text.pack
textNull' = Text.null := \text -> text `seq` List.null (Text.unpack text)
combineText' = (<>) @Text.Text := Text.append
emptyText' = mempty @Text.Text := Text.empty
concatText' = Text.concat := List.foldr Text.append Text.empty
mconcatText' = mconcat @Text.Text := Text.concat
appendEmptyText' a' = Text.append a' Text.empty := a'
appendToEmptyText' a' = Text.append Text.empty a' := a'
appendTwice' a' b' c' = Text.append (Text.append a' b') c' := Text.append a' (Text.append b' c')
