{-# LANGUAGE BangPatterns, FlexibleContexts, LambdaCase, NoMonomorphismRestriction, ScopedTypeVariables, TypeApplications #-}

-- | What library functions mean, for the prover. Each line pairs a real function with a model that
-- is equal to it even on partial and infinite values, and a test runs the two against each other.
--
-- A model may call any real function, its own included. The left side may fix instances but takes
-- no arguments. Where several definitions fit a call, the one with the earlier operator is used.
module Reference where

import Control.Applicative
import qualified Control.Arrow as Arrow
import Control.Monad
import Control.Monad.Reader
import Control.Monad.State.Class
import qualified Control.Monad.Trans.State.Lazy as Lazy
import qualified Control.Monad.Trans.State.Strict as Strict
import Data.Bifunctor
import Data.Bits
import Data.Bool
import Data.Char
import Data.Coerce
import Data.Either
import Data.Foldable
import Data.Function
import Data.Functor
import Data.Functor.Identity
import Data.List
import Data.Maybe
import Data.Ord
import Data.String (IsString (..))
import qualified Data.Text as Text
import Data.Traversable
import Data.Tuple
import GHC.Base (eqString)
import qualified GHC.List as List

-- The models spell out what these hints would replace by the functions being defined.
{- HLINT ignore -}

infix 0 :=, :#, :~, :^

data Definition a
  = -- | Holds as written.
    a := a
  | -- | Holds at every type of whole numbers, and at Char.
    a :# a
  | -- | Holds at lawful instances. A proof that uses it lists the laws that it assumed.
    a :~ a
  | -- | Is the class's default for the method.
    a :^ a

-- | The prover nests binds to the right with this.
andThen :: Monad m => (a -> m b) -> (b -> m c) -> a -> m c
andThen f g x = f x >>= g

-- | The prover lists the elements of a mapped structure with this.
mappedElements :: (b -> c) -> (a -> b) -> [a] -> [c]
mappedElements unwrap f = map (unwrap . f)

-- * Functions

id' = id := \x -> x
const' = const := \x _ -> x
compose' = (.) := \f g x -> f (g x)
flip' = flip := \f x y -> f y x
apply' = ($) := \f x -> f x
applyStrictly' = ($!) := \f x -> x `seq` f x
pipe' = (&) := \x f -> f x
seq' = seq := \x y -> let !_ = x in y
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

-- * Eq and Ord

unequal' = (/=) :~ \a b -> not (a == b)
unequalDefault' = (/=) :^ \a b -> not (a == b)
greater' = (>) :~ \a b -> b < a
atMost' = (<=) :~ \a b -> not (b < a)
atLeast' = (>=) :~ \a b -> not (a < b)
compare' = compare :~ \a b -> if a < b then LT else if a == b then EQ else GT
compareDefault' = compare :^ \a b -> if a == b then EQ else if a <= b then LT else GT
lessDefault' = (<) :^ \a b -> case compare a b of LT -> True; _ -> False
atMostDefault' = (<=) :^ \a b -> case compare a b of GT -> False; _ -> True
greaterDefault' = (>) :^ \a b -> case compare a b of GT -> True; _ -> False
atLeastDefault' = (>=) :^ \a b -> case compare a b of LT -> False; _ -> True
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

-- * Whole numbers

max' = max :# \a b -> if a <= b then b else a
min' = min :# \a b -> if a <= b then a else b
negate' = negate :# \a -> 0 - a
abs' = abs :# \a -> if a < 0 then negate a else a
signum' = signum :# \a -> if a < 0 then -1 else if a == 0 then 0 else 1
subtract' = subtract := \a b -> b - a
even' = even := \n -> n `rem` 2 == 0
odd' = odd := \n -> not (even n)
fromIntegral' = fromIntegral := \n -> fromInteger (toInteger n)
shiftL' = shiftL :# \a n -> if n < 0 then undefined else if n == 0 then a else shiftL (a * 2) (n - 1)
enumFromTo' = enumFromTo :# \a b -> if a > b then [] else a : if a == b then [] else enumFromTo (a + 1) b
isDigit' = isDigit := \c -> c >= '0' && c <= '9'
isOctDigit' = isOctDigit := \c -> c >= '0' && c <= '7'
isAsciiLower' = isAsciiLower := \c -> c >= 'a' && c <= 'z'
isAsciiUpper' = isAsciiUpper := \c -> c >= 'A' && c <= 'Z'

-- * Lists

map' = map := \f -> \case [] -> []; x : xs -> f x : map f xs
append' = (++) := \a ys -> case a of [] -> ys; x : xs -> x : (xs ++ ys)
filter' = filter := \p -> \case [] -> []; x : xs -> if p x then x : filter p xs else filter p xs
listFoldr' = List.foldr := \f z -> \case [] -> z; x : xs -> f x (List.foldr f z xs)
listFoldl' = List.foldl := \f z -> \case [] -> z; x : xs -> List.foldl f (f z x) xs
listFoldlStrictly' = List.foldl' := \f !z -> \case [] -> z; x : xs -> List.foldl' f (f z x) xs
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
sort' = sort := sortBy compare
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

-- * Text

textLiteral' = fromString @Text.Text := Text.pack
textNull' = Text.null := \text -> text `seq` List.null (Text.unpack text)

-- * Semigroup and Monoid

mappend' = mappend :~ \a b -> a <> b
combineLists' = (<>) @[_] := (++)
emptyList' = mempty @[_] := []
mconcat' = mconcat :~ List.foldr (<>) mempty
emptyFunction' = mempty @(_ -> _) := \_ -> mempty
combineFunctions' = (<>) @(_ -> _) := \f g x -> f x <> g x
mconcatLists' = mconcat @[_] := List.concat

-- * Foldable

toListList' = toList @[] := \xs -> xs
toListMaybe' = toList @Maybe := maybeToList
toListEither' = toList @(Either _) := either (const []) (: [])
foldrAny' = foldr :~ \f z xs -> List.foldr f z (toList xs)
foldlAny' = foldl :~ \f z xs -> List.foldl f z (toList xs)
foldlStrictly' = foldl' @[] := List.foldl'
foldr1' = foldr1 :~ \f xs -> List.foldr1 f (toList xs)
foldl1Any' = foldl1 :~ \f a -> case toList a of [] -> undefined; x : xs -> List.foldl f x xs
foldMapList' = foldMap @[] := \f -> List.foldr (\x rest -> f x `mappend` rest) mempty
foldMapMaybe' = foldMap @Maybe := \f -> maybe mempty f
foldMapEither' = foldMap @(Either _) := \f -> either (const mempty) f
nullList' = null @[] := List.null
nullMaybe' = null @Maybe := isNothing
nullEither' = null @(Either _) := isLeft
length' = length :~ \xs -> List.length (toList xs)
elemList' = elem @[] := \x -> any (x ==)
sumList' = sum @[] := List.foldl (+) 0
productList' = product @[] := List.foldl (*) 1
toListPair' = toList @((,) _) := \(_, x) -> [x]
nullPair' = null @((,) _) := \_ -> False
lengthPair' = length @((,) _) := \_ -> 1
foldMapPair' = foldMap @((,) _) := \f (_, x) -> f x
foldMap' = foldMap :~ \f xs -> foldMap f (toList xs)
fold' = fold :~ foldMap id
elem' = elem :~ \x xs -> x `elem` toList xs
maximumList' = maximum @[] := \case [] -> undefined; x : xs -> List.foldl' max x xs
minimumList' = minimum @[] := \case [] -> undefined; x : xs -> List.foldl' min x xs
maximumBy' = maximumBy :~ \order t -> case toList t of [] -> undefined; x : xs -> List.foldl' (\a b -> case order a b of GT -> a; _ -> b) x xs
minimumBy' = minimumBy :~ \order t -> case toList t of [] -> undefined; x : xs -> List.foldl' (\a b -> case order a b of GT -> b; _ -> a) x xs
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
traverseList' = traverse @[] := \f -> List.foldr (\x rest -> liftA2 (:) (f x) rest) (pure [])
traverseMaybe' = traverse @Maybe := \f -> maybe (pure Nothing) (fmap Just . f)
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

-- * mtl

fmapState' = fmap @(Lazy.StateT _ _) := \f m -> Lazy.StateT (\s -> fmap (\ ~(a, t) -> (f a, t)) (Lazy.runStateT m s))
pureState' = pure @(Lazy.StateT _ _) := \a -> Lazy.StateT (\s -> return (a, s))
apState' = (<*>) @(Lazy.StateT _ _) := \mf mx -> Lazy.StateT (\s -> Lazy.runStateT mf s >>= \ ~(f, t) -> Lazy.runStateT mx t >>= \ ~(x, u) -> return (f x, u))
bindState' = (>>=) @(Lazy.StateT _ _) := \m f -> Lazy.StateT (\s -> Lazy.runStateT m s >>= \ ~(a, t) -> Lazy.runStateT (f a) t)
keepRightState' = (*>) @(Lazy.StateT _ _) := \a b -> a >>= const b
stateState' = state @_ @(Lazy.StateT _ _) := \f -> Lazy.StateT (return . f)
getState' = get @_ @(Lazy.StateT _ _) := Lazy.StateT (\s -> return (s, s))
putState' = put @_ @(Lazy.StateT _ _) := \s -> Lazy.StateT (\_ -> return ((), s))
liftState' = lift @(Lazy.StateT _) := \m -> Lazy.StateT (\s -> m >>= \a -> return (a, s))
unwrapState' = Lazy.runStateT := \(Lazy.StateT f) -> f
runState' = Lazy.runState := \m s -> runIdentity (Lazy.runStateT m s)
evalState' = Lazy.evalState := \m s -> fst (Lazy.runState m s)
execState' = Lazy.execState := \m s -> snd (Lazy.runState m s)
evalStateT' = Lazy.evalStateT := \m s -> Lazy.runStateT m s >>= \ ~(a, _) -> return a
execStateT' = Lazy.execStateT := \m s -> Lazy.runStateT m s >>= \ ~(_, t) -> return t
fmapStrictState' = fmap @(Strict.StateT _ _) := \f m -> Strict.StateT (\s -> fmap (\ (a, t) -> (f a, t)) (Strict.runStateT m s))
pureStrictState' = pure @(Strict.StateT _ _) := \a -> Strict.StateT (\s -> return (a, s))
apStrictState' = (<*>) @(Strict.StateT _ _) := \mf mx -> Strict.StateT (\s -> Strict.runStateT mf s >>= \ (f, t) -> Strict.runStateT mx t >>= \ (x, u) -> return (f x, u))
bindStrictState' = (>>=) @(Strict.StateT _ _) := \m f -> Strict.StateT (\s -> Strict.runStateT m s >>= \ (a, t) -> Strict.runStateT (f a) t)
keepRightStrictState' = (*>) @(Strict.StateT _ _) := \a b -> a >>= const b
stateStrictState' = state @_ @(Strict.StateT _ _) := \f -> Strict.StateT (return . f)
getStrictState' = get @_ @(Strict.StateT _ _) := Strict.StateT (\s -> return (s, s))
putStrictState' = put @_ @(Strict.StateT _ _) := \s -> Strict.StateT (\_ -> return ((), s))
liftStrictState' = lift @(Strict.StateT _) := \m -> Strict.StateT (\s -> m >>= \a -> return (a, s))
unwrapStrictState' = Strict.runStateT := \(Strict.StateT f) -> f
runStrictState' = Strict.runState := \m s -> runIdentity (Strict.runStateT m s)
evalStrictState' = Strict.evalState := \m s -> fst (Strict.runState m s)
execStrictState' = Strict.execState := \m s -> snd (Strict.runState m s)
evalStrictStateT' = Strict.evalStateT := \m s -> Strict.runStateT m s >>= \ (a, _) -> return a
execStrictStateT' = Strict.execStateT := \m s -> Strict.runStateT m s >>= \ (_, t) -> return t
fmapReader' = fmap @(ReaderT _ _) := \f m -> ReaderT (fmap f . runReaderT m)
pureReader' = pure @(ReaderT _ _) := \a -> ReaderT (const (pure a))
apReader' = (<*>) @(ReaderT _ _) := \f x -> ReaderT (\r -> runReaderT f r <*> runReaderT x r)
bindReader' = (>>=) @(ReaderT _ _) := \m f -> ReaderT (\r -> runReaderT m r >>= \a -> runReaderT (f a) r)
keepRightReader' = (*>) @(ReaderT _ _) := \a b -> ReaderT (\r -> runReaderT a r *> runReaderT b r)
askReader' = ask @_ @(ReaderT _ _) := ReaderT return
localReader' = local @_ @(ReaderT _ _) := \f m -> ReaderT (runReaderT m . f)
readerReader' = reader @_ @(ReaderT _ _) := \f -> ReaderT (return . f)
liftReader' = lift @(ReaderT _) := \m -> ReaderT (const m)
unwrapReader' = runReaderT := \(ReaderT f) -> f
runReader' = runReader := \m r -> runIdentity (runReaderT m r)
unwrapIdentity' = runIdentity := \(Identity x) -> x
state' = state :~ \f -> get >>= \s -> let ~(a, t) = f s in put t >> return a
reader' = reader :~ \f -> fmap f ask
gets' = gets := \f -> get >>= \s -> return (f s)
modifyAny' = modify := \f -> state (\s -> ((), f s))
asks' = asks := reader
