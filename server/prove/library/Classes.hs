-- * Semigroup and Monoid

mappend' = mappend :~ \a b -> a <> b
mappendDefault' = mappend :^ (<>)
combineLists' = (<>) @[_] := (++)
emptyList' = mempty @[_] := []
mconcat' = mconcat :~ List.foldr (<>) mempty
mconcatDefault' = mconcat :^ List.foldr mappend mempty
emptyFunction' = mempty @(_ -> _) := \_ -> mempty
combineFunctions' = (<>) @(_ -> _) := \f g x -> f x <> g x
mconcatFunctions' = mconcat @(_ -> _) := \fs x -> mconcat (map ($ x) fs)
mconcatUnits' = mconcat @() := \_ -> ()
mconcatLists' = mconcat @[_] := List.concat
combineUnits' = (<>) @() := \_ _ -> ()
emptyUnit' = mempty @() := ()
combineOrderings' = (<>) @Ordering := \a b -> case a of EQ -> b; LT -> LT; GT -> GT
emptyOrdering' = mempty @Ordering := EQ
combineMaybes' = (<>) @(Maybe _) := \a b -> case a of Nothing -> b; Just x -> case b of Nothing -> Just x; Just y -> Just (x <> y)
emptyMaybeMonoid' = mempty @(Maybe _) := Nothing
combinePairs' = (<>) @(_, _) := \(a, b) (x, y) -> (a <> x, b <> y)
emptyPair' = mempty @(_, _) := (mempty, mempty)
getAny' = getAny := \(Any a) -> a
combineAny' = (<>) @Any := \(Any a) (Any b) -> Any (a || b)
emptyAny' = mempty @Any := Any False
getAll' = getAll := \(All a) -> a
combineAll' = (<>) @All := \(All a) (All b) -> All (a && b)
emptyAll' = mempty @All := All True
getSum' = getSum := \(Sum a) -> a
combineSums' = (<>) @(Sum _) := \(Sum a) (Sum b) -> Sum (a + b)
emptySum' = mempty @(Sum _) := Sum 0
getProduct' = getProduct := \(Product a) -> a
combineProducts' = (<>) @(Product _) := \(Product a) (Product b) -> Product (a * b)
emptyProduct' = mempty @(Product _) := Product 1
#if MIN_VERSION_base(4,17,0)
mconcatIntSums' = mconcat @(Sum Int) := List.foldr (<>) mempty
mconcatIntegerSums' = mconcat @(Sum Integer) := List.foldr (<>) mempty
mconcatSums' = mconcat @(Sum _) := List.foldl' (<>) mempty
mconcatProducts' = mconcat @(Product _) := List.foldl' (<>) mempty
#endif
getFirst' = getFirst := \(First a) -> a
combineFirst' = (<>) @(First _) := \(First a) (First b) -> First (a <|> b)
emptyFirst' = mempty @(First _) := First Nothing
getLast' = getLast := \(Last a) -> a
combineLast' = (<>) @(Last _) := \(Last a) (Last b) -> Last (b <|> a)
emptyLast' = mempty @(Last _) := Last Nothing
appEndo' = appEndo := \(Endo f) -> f
combineEndos' = (<>) @(Endo _) := \(Endo f) (Endo g) -> Endo (f . g)
emptyEndo' = mempty @(Endo _) := Endo id
getDual' = getDual := \(Dual a) -> a
combineDuals' = (<>) @(Dual _) := \(Dual a) (Dual b) -> Dual (b <> a)
emptyDual' = mempty @(Dual _) := Dual mempty

-- * Foldable

toListList' = toList @[] := \xs -> xs
toListMaybe' = toList @Maybe := maybeToList
toListEither' = toList @(Either _) := either (const []) (: [])
foldrAny' = foldr :~ \f z xs -> List.foldr f z (toList xs)
foldlList' = foldl @[] := List.foldl
foldlMaybe' = foldl @Maybe := \f z -> maybe z (f z)
foldlStrictly' = foldl' @[] := List.foldl'
#if MIN_VERSION_base(4,17,0)
foldlStrictlyMaybe' = foldl' @Maybe := \f z -> maybe z (f $! z)
#else
foldlStrictlyMaybe' = foldl' @Maybe := \f z -> maybe z (f z)
#endif
foldr1List' = foldr1 @[] := List.foldr1
foldl1List' = foldl1 @[] := \f -> \case [] -> undefined; x : xs -> List.foldl f x xs
#if MIN_VERSION_base(4,17,0)
foldMapList' = foldMap @[] := \f xs -> mconcat (map f xs)
#else
foldMapList' = foldMap @[] := \f -> List.foldr (\x rest -> f x `mappend` rest) mempty
#endif
foldMapMaybe' = foldMap @Maybe := \f -> maybe mempty f
foldMapEither' = foldMap @(Either _) := \f -> either (const mempty) f
nullList' = null @[] := List.null
nullMaybe' = null @Maybe := isNothing
nullEither' = null @(Either _) := isLeft
lengthList' = length @[] := List.length
lengthMaybe' = length @Maybe := maybe 0 (const 1)
elemMaybe' = elem @Maybe := \x -> maybe False (x ==)
elemList' = elem @[] := \x -> any (x ==)
#if MIN_VERSION_base(4,16,0)
sumList' = sum @[] := List.foldl' (+) 0
productList' = product @[] := List.foldl' (*) 1
#else
sumList' = sum @[] := List.foldl (+) 0
productList' = product @[] := List.foldl (*) 1
#endif
toListPair' = toList @((,) _) := \(_, x) -> [x]
nullPair' = null @((,) _) := \_ -> False
lengthPair' = length @((,) _) := \_ -> 1
foldMapPair' = foldMap @((,) _) := \f (_, x) -> f x
foldMapToLists' = foldMap @_ @[_] :~ \f xs -> concatMap f xs
fold' = fold :~ foldMap id
#if MIN_VERSION_base(4,16,0)
maximumList' = maximum @[] := foldl1' max
minimumList' = minimum @[] := foldl1' min
#else
maximumList' = maximum @[] := foldl1 max
minimumList' = minimum @[] := foldl1 min
#endif
maximumByList' = maximumBy @[] := \order -> \case [] -> undefined; x : xs -> List.foldl' (\a b -> case order a b of GT -> a; _ -> b) x xs
minimumByList' = minimumBy @[] := \order -> \case [] -> undefined; x : xs -> List.foldl' (\a b -> case order a b of GT -> b; _ -> a) x xs
foldlM' = foldlM := \f z xs -> foldr (\x rest acc -> f acc x >>= rest) return xs z
msum' = msum := asum
mzero' = mzero :~ empty
mplus' = mplus :~ (<|>)
notElem' = notElem := \x xs -> not (x `elem` xs)
any' = any :~ \p -> foldr (\x rest -> p x || rest) False
all' = all :~ \p -> foldr (\x rest -> p x && rest) True
and' = and :~ all id
or' = or :~ any id
find' = find :~ \p -> foldr (\x rest -> if p x then Just x else rest) Nothing
concat' = concat := foldr (++) []
concatMap' = concatMap := \f -> foldr (\x rest -> f x ++ rest) []
traverse_' = traverse_ := \f -> foldr (\x rest -> f x *> rest) (pure ())
for_' = for_ := \xs f -> traverse_ f xs
mapM_' = mapM_ := \f -> foldr (\x rest -> f x >> rest) (return ())
forM_' = forM_ := \xs f -> mapM_ f xs
sequence_' = sequence_ := mapM_ id
sequenceA_' = sequenceA_ := traverse_ id
asum' = asum := foldr (<|>) empty
foldM' = foldM := foldlM
foldM_' = foldM_ := \f z xs -> foldlM f z xs >> return ()
foldrM' = foldrM := \f z xs -> foldl (\rest x acc -> f x acc >>= rest) return xs z
-- Instances differ in how strict these are. They also differ in the order of a sum, and in which of
-- two equal values is the greatest, neither of which whole numbers show.
foldlAny' f' z' t = foldl f' z' t :~ List.foldl f' z' (toList t)
foldr1Any' f' t = foldr1 f' t :~ List.foldr1 f' (toList t)
foldl1Any' f' t = foldl1 f' t :~ foldl1 f' (toList t)
lengthAny' t = length t :~ List.length (toList t)
elemAny' x t = elem x t :~ x `elem` toList t
foldMapAny' f t = foldMap f t :~ foldMap f (toList t)
maximumByAny' order' t = maximumBy order' t :~ maximumBy order' (toList t)
minimumByAny' order' t = minimumBy order' t :~ minimumBy order' (toList t)
nullAny' t = null t :~ List.null (toList t)
foldlStrictlyAny' f z t = foldl' f z t :~ List.foldl' f z (toList t)
foldrStrictlyAny' f z t = foldr' f z t :~ List.foldr f z (toList t)
sumInt' t = sum @_ @Int t :~ sum (toList t)
sumInteger' t = sum @_ @Integer t :~ sum (toList t)
productInt' t = product @_ @Int t :~ product (toList t)
productInteger' t = product @_ @Integer t :~ product (toList t)
maximumInt' t = maximum @_ @Int t :~ maximum (toList t)
maximumInteger' t = maximum @_ @Integer t :~ maximum (toList t)
minimumInt' t = minimum @_ @Int t :~ minimum (toList t)
minimumInteger' t = minimum @_ @Integer t :~ minimum (toList t)

-- * Functor, Applicative and Monad

fmap' = fmap :~ \f m -> m >>= \x -> pure (f x)
ap2' = (<*>) :~ \mf mx -> mf >>= \f -> mx >>= \x -> pure (f x)
return' = return :~ pure
returnDefault' = return :^ pure
then' = (>>) :~ \a b -> a >>= const b
thenDefault' = (>>) :^ \a b -> a >>= const b
replace' = (<$) :~ \x -> fmap (const x)
replaceDefault' = (<$) :^ \x -> fmap (const x)
liftA2' = liftA2 :~ \f a b -> fmap f a <*> b
liftA2Default' = liftA2 :^ \f a -> (<*>) (fmap f a)
keepRight' = (*>) :~ \a b -> (id <$ a) <*> b
keepRightDefault' = (*>) :^ \a b -> (id <$ a) <*> b
keepLeft' = (<*) :~ liftA2 const
keepLeftDefault' = (<*) :^ liftA2 const
mapInfix' = (<$>) := fmap
mapFlipped' = (<&>) := \m f -> fmap f m
replaceFlipped' = ($>) := \m x -> x <$ m
void' = void := \m -> () <$ m
liftA' = liftA := \f m -> pure f <*> m
liftA3' = liftA3 := \f a b c -> liftA2 f a b <*> c
applyFlipped' = (<**>) := liftA2 (\x f -> f x)
liftM' = liftM := \f m -> m >>= \x -> return (f x)
liftM2' = liftM2 := \f a b -> a >>= \x -> b >>= \y -> return (f x y)
ap' = ap := liftM2 id
bindFlipped' = (=<<) := \f m -> m >>= f
kleisli' = (>=>) := \f g x -> f x >>= g
kleisliFlipped' = (<=<) := \g f x -> f x >>= g
join' = join := \m -> m >>= id
when' = when := \c m -> if c then m else pure ()
unless' = unless := \c m -> if c then pure () else m
guard' = guard := \c -> if c then pure () else empty
optional' = optional := \m -> fmap Just m <|> pure Nothing
forM' = forM := \xs f -> mapM f xs
for' = for := \xs f -> traverse f xs
zipWithM' = zipWithM := \f xs ys -> sequenceA (zipWith f xs ys)
zipWithM_' = zipWithM_ := \f xs ys -> sequenceA_ (zipWith f xs ys)
mapAndUnzipM' = mapAndUnzipM := \f xs -> fmap unzip (traverse f xs)
replicateM' = replicateM := \n m -> if n <= 0 then pure [] else liftA2 (:) m (replicateM (n - 1) m)
replicateM_' = replicateM_ := \n m -> if n <= 0 then pure () else m *> replicateM_ (n - 1) m
filterM' = filterM := \p -> List.foldr (\x rest -> liftA2 (\keeps -> if keeps then (x :) else id) (p x) rest) (pure [])
mfilter' = mfilter := \p m -> m >>= \x -> if p x then return x else mzero
mapStrictly' = (<$!>) := \f m -> m >>= \x -> return $! f x
traverseList' = traverse @[] := \f -> List.foldr (\x rest -> liftA2 (:) (f x) rest) (pure [])
traverseMaybe' = traverse @Maybe := \f -> maybe (pure Nothing) (fmap Just . f)
traverseEither' = traverse @(Either _) := \f -> either (pure . Left) (fmap Right . f)
traversePair' = traverse @((,) _) := \f (w, x) -> fmap ((,) w) (f x)
mapM' = mapM :~ traverse
sequence' = sequence :~ traverse id
sequenceA' = sequenceA :~ traverse id

-- * Instances

fmapList' = fmap @[] := map
pureList' = pure @[] := \x -> [x]
apList' = (<*>) @[] := \fs xs -> concatMap (\f -> map f xs) fs
bindList' = (>>=) @[] := \xs f -> concatMap f xs
emptyAlternativeList' = empty @[] := []
orList' = (<|>) @[] := (++)
failList' = fail @[] := const []
fmapMaybe' = fmap @Maybe := \f -> maybe Nothing (Just . f)
pureMaybe' = pure @Maybe := Just
apMaybe' = (<*>) @Maybe := \mf mx -> maybe Nothing (\f -> fmap f mx) mf
bindMaybe' = (>>=) @Maybe := \m f -> maybe Nothing f m
emptyMaybe' = empty @Maybe := Nothing
orMaybe' = (<|>) @Maybe := \a b -> maybe b Just a
failMaybe' = fail @Maybe := const Nothing
fmapEither' = fmap @(Either _) := \f -> either Left (Right . f)
pureEither' = pure @(Either _) := Right
apEither' = (<*>) @(Either _) := \mf mx -> either Left (\f -> fmap f mx) mf
bindEither' = (>>=) @(Either _) := \m f -> either Left f m
fmapPair' = fmap @((,) _) := \f (w, x) -> (w, f x)
purePair' = pure @((,) _) := \x -> (mempty, x)
apPair' = (<*>) @((,) _) := \(v, f) (w, x) -> (v <> w, f x)
bindPair' = (>>=) @((,) _) := \(v, x) f -> case f x of (w, y) -> (v <> w, y)
fmapFunction' = fmap @((->) _) := (.)
pureFunction' = pure @((->) _) := const
apFunction' = (<*>) @((->) _) := \f g x -> f x (g x)
bindFunction' = (>>=) @((->) _) := \m f x -> f (m x) x
fmapIdentity' = fmap @Identity := \(f :: a -> b) -> coerce f :: Identity a -> Identity b
pureIdentity' = pure @Identity := Identity
apIdentity' = (<*>) @Identity := \(f :: Identity (a -> b)) -> coerce f :: Identity a -> Identity b
bindIdentity' = (>>=) @Identity := \m f -> f (runIdentity m)
bimapPair' = bimap @(,) := \f g ~(a, b) -> (f a, g b)
bimapEither' = bimap @Either := \f g -> either (Left . f) (Right . g)
fmapTriple' = fmap @((,,) _ _) := \f (a, b, c) -> (a, b, f c)
bothArrows' = (Arrow.***) @(->) := \f g ~(a, b) -> (f a, g b)
fanOut' = (Arrow.&&&) @(->) := \f g x -> (f x, g x)
firstArrow' = Arrow.first @(->) := \f ~(a, b) -> (f a, b)
secondArrow' = Arrow.second @(->) := \f ~(a, b) -> (a, f b)
first' = first :~ \f -> bimap f id
second' = second :~ bimap id
bimapIdentity' p = bimap id id p :~ p
bimapTwice' f' g' h' i' p = bimap f' g' (bimap h' i' p) :~ bimap (f' . h') (g' . i') p
