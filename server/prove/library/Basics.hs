-- * Functions

id' = id := \x -> x
const' = const := \x _ -> x
compose' = (.) := \f g x -> f (g x)
flip' = flip := \f x y -> f y x
#if MIN_VERSION_base(4,19,0)
apply' = ($) := \f -> f
#else
apply' = ($) := \f x -> f x
#endif
applyStrictly' = ($!) := \f x -> x `seq` f x
pipe' = (&) := \x f -> f x
seq' = seq := \x y -> let !_ = x in y
deepseq' = deepseq := \x y -> rnf x `seq` y
force' = force := \x -> x `deepseq` x
applyDeeply' = ($!!) := \f x -> x `deepseq` f x
on' = on := \op f x y -> f x `op` f y
asTypeOf' = asTypeOf := \x _ -> x
fst' = fst := \(x, _) -> x
snd' = snd := \(_, y) -> y
swap' = swap := \(x, y) -> (y, x)
curry' = curry := \f x y -> f (x, y)
uncurry' = uncurry := \f p -> f (fst p) (snd p)

-- * Bool, Maybe and Either

otherwise' = otherwise := True
not' = not := \b -> if b then False else True
both' = (&&) := \a b -> if a then b else False
any2' = (||) := \a b -> if a then True else b
bool' = bool := \no yes b -> if b then yes else no
maybe' = maybe := \z f -> \case Nothing -> z; Just x -> f x
fromMaybe' = fromMaybe := \z -> maybe z id
fromJust' = fromJust := \m -> case m of Nothing -> undefined; Just x -> x
isJust' = isJust := maybe False (const True)
isNothing' = isNothing := maybe True (const False)
listToMaybe' = listToMaybe := \case [] -> Nothing; x : _ -> Just x
maybeToList' = maybeToList := maybe [] (: [])
catMaybes' = catMaybes := mapMaybe id
mapMaybe' = mapMaybe := \f -> \case [] -> []; x : xs -> case f x of Nothing -> mapMaybe f xs; Just y -> y : mapMaybe f xs
either' = either := \f g -> \case Left x -> f x; Right y -> g y
isLeft' = isLeft := either (const True) (const False)
isRight' = isRight := either (const False) (const True)
fromLeft' = fromLeft := \z -> either id (const z)
fromRight' = fromRight := \z -> either (const z) id
lefts' = lefts := \case [] -> []; Left x : xs -> x : lefts xs; _ : xs -> lefts xs
rights' = rights := \case [] -> []; Right x : xs -> x : rights xs; _ : xs -> rights xs
partitionEithers' = partitionEithers := \xs -> (case xs of [] -> (); x : _ -> x `seq` ()) `seq` (lefts xs, rights xs)

-- * Eq and Ord

unequal' = (/=) :~ \a b -> not (a == b)
unequalDefault' = (/=) :^ \a b -> not (a == b)
greater' = (>) :~ \a b -> b < a
atMost' = (<=) :~ \a b -> not (b < a)
atLeast' = (>=) :~ \a b -> not (a < b)
compare' = compare :~ \a b -> if a < b then LT else if a == b then EQ else GT
compareDefault' = compare :^ \a b -> if a == b then EQ else if a <= b then LT else GT
atMostDefault' = (<=) :^ \a b -> case compare a b of GT -> False; _ -> True
#if MIN_VERSION_base(4,18,0)
lessDefault' = (<) :^ \a b -> not (b <= a)
greaterDefault' = (>) :^ \a b -> not (a <= b)
atLeastDefault' = (>=) :^ \a b -> b <= a
#else
lessDefault' = (<) :^ \a b -> case compare a b of LT -> True; _ -> False
greaterDefault' = (>) :^ \a b -> case compare a b of GT -> True; _ -> False
atLeastDefault' = (>=) :^ \a b -> case compare a b of LT -> False; _ -> True
#endif
maxDefault' = max :^ \a b -> if a <= b then b else a
minDefault' = min :^ \a b -> if a <= b then a else b
comparing' = comparing := \f a b -> compare (f a) (f b)
equalBool' = (==) @Bool := \a b -> if a then b else not b
lessBool' = (<) @Bool := \a b -> if a then b `seq` False else b
equalUnit' = (==) @() := \() () -> True
equalOrdering' = (==) @Ordering := \a b -> case a of { LT -> (case b of { LT -> True; _ -> False }); EQ -> (case b of { EQ -> True; _ -> False }); GT -> case b of { GT -> True; _ -> False } }
equalMaybe' = (==) @(Maybe _) := \a b -> case a of Nothing -> isNothing b; Just x -> maybe False (x ==) b
equalEither' = (==) @(Either _ _) := \a b -> case a of Left x -> either (x ==) (const False) b; Right x -> either (const False) (x ==) b
equalPair' = (==) @(_, _) := \(a, b) (c, d) -> a == c && b == d
equalList' = (==) @[_] := \a b -> case a of [] -> List.null b; x : xs -> case b of [] -> False; y : ys -> x == y && xs == ys
equalString' = eqString := (==) @String
equalTriple' = (==) @(_, _, _) := \(a, b, c) (x, y, z) -> a == x && b == y && c == z
equalDown' = (==) @(Down _) := \(Down a) (Down b) -> a == b
compareDown' = compare @(Down _) := \(Down a) (Down b) -> compare b a
#if MIN_VERSION_base(4,18,0)
lessDown' = (<) @(Down _) := \(Down a) (Down b) -> b < a
#else
lessDown' = (<) @(Down _) := \(Down a) (Down b) -> case compare b a of LT -> True; _ -> False
#endif
getDown' = getDown := \(Down a) -> a
lessUnit' = (<) @() := \() () -> False
lessOrdering' = (<) @Ordering := \a b -> case a of LT -> b /= LT; EQ -> b == GT; GT -> b `seq` False
compareMaybe' = compare @(Maybe _) := \a b -> case a of Nothing -> maybe EQ (const LT) b; Just x -> maybe GT (compare x) b
lessMaybe' = (<) @(Maybe _) := \a b -> case a of Nothing -> isJust b; Just x -> maybe False (x <) b
compareEither' = compare @(Either _ _) := \a b -> case a of Left x -> either (compare x) (const LT) b; Right x -> either (const GT) (compare x) b
lessEither' = (<) @(Either _ _) := \a b -> case a of Left x -> either (x <) (const True) b; Right x -> either (const False) (x <) b
comparePair' = compare @(_, _) := \(a, b) (x, y) -> compare a x <> compare b y
lessPair' = (<) @(_, _) := \(a, b) (x, y) -> case compare a x of LT -> True; EQ -> b < y; GT -> False
compareTriple' = compare @(_, _, _) := \(a, b, c) (x, y, z) -> compare a x <> compare b y <> compare c z
lessTriple' = (<) @(_, _, _) := \(a, b, c) (x, y, z) -> case compare a x of LT -> True; EQ -> (b, c) < (y, z); GT -> False
maxMaybe' = max @(Maybe _) := \a b -> if a <= b then b else a
minMaybe' = min @(Maybe _) := \a b -> if a <= b then a else b
maxPair' = max @(_, _) := \a b -> if a <= b then b else a
minPair' = min @(_, _) := \a b -> if a <= b then a else b
-- The laws of Ord do not say which of two equal values these give.
maxUntied' = max :! \a b -> if a <= b then b else a
minUntied' = min :! \a b -> if a <= b then a else b
-- As laws, so that a list of unknown shape is still a member of a total order.
emptyLess' ys = [] < ys := not (List.null ys)
lessEmpty' xs = xs < [] := False
lessCons' x xs y ys = (x : xs) < (y : ys) :~ x < y || (x == y && xs < ys)

-- * Whole numbers

max' = max :# \a b -> if a <= b then b else a
min' = min :# \a b -> if a <= b then a else b
negate' = negate :# \a -> 0 - a
abs' = abs :# \a -> if a < 0 then negate a else a
signum' = signum :# \a -> if a < 0 then -1 else if a == 0 then 0 else 1
subtract' = subtract := \a b -> b - a
-- At a known type the divisor is a constant, so these can be seen not to fail.
evenInt' = even @Int := \n -> n `rem` 2 == 0
evenInteger' = even @Integer := \n -> n `rem` 2 == 0
oddInt' = odd @Int := \n -> not (even n)
oddInteger' = odd @Integer := \n -> not (even n)
even' = even := \n -> n `rem` 2 == 0
odd' = odd := \n -> not (even n)
fromIntegral' = fromIntegral := \n -> fromInteger (toInteger n)
shiftL' = shiftL :# \a n -> if n < 0 then undefined else if n == 0 then a else shiftL (a * 2) (n - 1)
enumFromTo' = enumFromTo :# \a b -> if a > b then [] else a : if a == b then [] else enumFromTo (a + 1) b
-- It should stop at maxBound. A proof that could tell assumes that no list is that long.
enumFromInt' = enumFrom @Int := \a -> if a <= 1000000 then iterate (+ 1) a else enumFromTo a maxBound
enumFromInteger' = enumFrom @Integer := \ !a -> a : enumFrom (a + 1)
succInt' = succ @Int := \a -> if a == maxBound then undefined else a + 1
predInt' = pred @Int := \a -> if a == minBound then undefined else a - 1
succInteger' = succ @Integer := \a -> a + 1
predInteger' = pred @Integer := \a -> a - 1
fromEnumBool' = fromEnum @Bool := \b -> if b then 1 else 0
divMod' = divMod :# \a b -> if b == 0 then undefined else a `seq` (div a b, mod a b)
quotRem' = quotRem :# \a b -> if b == 0 then undefined else a `seq` (quot a b, rem a b)
-- By squaring, as the real one does: Double shows the order of the products.
power' = (^) := \base power -> let { go x n | even n = go (x * x) (n `quot` 2) | n == 1 = x | otherwise = times (x * x) (n `quot` 2) x; times x n z | even n = times (x * x) (n `quot` 2) z | n == 1 = x * z | otherwise = times (x * x) (n `quot` 2) (x * z) } in if power < 0 then undefined else if power == 0 then 1 else go base power
isDigit' = isDigit := \c -> c >= '0' && c <= '9'
isOctDigit' = isOctDigit := \c -> c >= '0' && c <= '7'
isAsciiLower' = isAsciiLower := \c -> c >= 'a' && c <= 'z'
isAsciiUpper' = isAsciiUpper := \c -> c >= 'A' && c <= 'Z'
