//! Near misses for the reference library: edits that a slightly wrong model or law would prove.

use crate::near_misses::cases;

/// Puts the imports that these cases share before a module.
macro_rules! with_imports {
    ($module:literal) => {
        concat!(
            "import Control.Monad.Except\nimport Control.Monad.Trans.Maybe\n\
             import qualified Control.Monad.State.Strict as StrictState\n\
             import qualified Control.Monad.Writer.Strict as StrictWriter\n\
             import Data.Bifunctor\nimport qualified Data.IntMap as IntMap\nimport Data.List\n\
             import qualified Data.List.NonEmpty as NonEmpty\n\
             import Data.Map (Map)\nimport qualified Data.Map as Map\n\
             import qualified Data.Map.Strict as Strict\nimport Data.Ord\n\
             import Data.Set (Set)\nimport qualified Data.Set as Set\n",
            $module
        )
    };
}
pub(crate) use with_imports;

cases! {
    key_kept_by_adjust: with_imports!("f :: Ord k => k -> Map k Int -> Map k Int\nf k m = §"),
        ["Map.adjust (+ 1) k m", "Map.update (Just . (+ 1)) k m", "maybe m (\\v -> Map.insert k (v + 1) m) (Map.lookup k m)"],
        "f (Arg 0 1) (Map.singleton (Arg 0 2) 0)";
    member_kept_by_insert: with_imports!("f :: Ord k => k -> Set [k] -> Set [k]\nf k s = §"),
        ["Set.insert [k] s", "id (Set.insert [k] s)", "if Set.member [k] s then s else Set.insert [k] s"],
        "f (Arg 0 1) (Set.singleton [Arg 0 2])";
    key_given_to_a_function: with_imports!("f :: Ord k => k -> Map k Int -> Maybe k\nf k m = §"),
        ["k <$ Map.lookup k m", "Map.lookup k (Map.map (const k) m)", "Map.lookup k (Map.mapWithKey const m)"],
        "f (Arg 0 1) (Map.singleton (Arg 0 2) 0)";
    tied_keys_around_a_map: with_imports!("f :: Ord k => k -> k -> Map k (Map Int Int)\nf j k = Map.singleton § (Map.insert 0 0 (Map.singleton 1 1))"),
        ["j", "(id j)", "(if j == k then k else j)"], "f (Arg 0 1) (Arg 0 2)";
    zero_as_a_key: with_imports!("f :: Double -> Set Double -> Set Double\nf k s = §"),
        ["Set.insert k s", "id (Set.insert k s)", "if Set.member k s then s else Set.insert k s"],
        "f (-0.0) (Set.singleton 0)";
    nan_as_a_key: with_imports!("f :: Double -> Map Double Int -> Bool\nf k m = §"),
        ["Map.member k (Map.insert k 0 m)", "not (Map.notMember k (Map.insert k 0 m))", "True"], "f (0 / 0) Map.empty";
    lawless_key: with_imports!("data K = K deriving Eq\ninstance Ord K where compare _ _ = LT\nf :: K -> Map K Int -> Bool\nf k m = §"),
        ["True", "Map.notMember k Map.empty", "Map.member k (Map.insert k 0 m)"], "f K Map.empty";
    derived_key_that_holds_a_nan: with_imports!("data K = K Int String deriving (Eq, Ord)\ndata D = D Double deriving (Eq, Ord)\n\
        f :: K -> D -> Map K Int -> Map D Int -> Bool\nf k d ks ds = §"),
        ["True", "Map.member k (Map.insert k 0 ks)", "Map.member d (Map.insert d 0 ds)"], "f (K 0 \"\") (D (0 / 0)) Map.empty Map.empty";
    derived_key_on_a_lawless_one: with_imports!("data L = L deriving Eq\ninstance Ord L where compare _ _ = LT\n\
        data K a = K a deriving (Eq, Ord)\nf :: K Int -> K L -> Bool\nf j k = §"),
        ["True", "Set.member j (Set.singleton j)", "Set.member k (Set.singleton k)"], "f (K 0) (K L)";
    derived_order_with_a_written_equality: with_imports!("data K = K Int deriving Ord\ninstance Eq K where _ == _ = True\n\
        f :: K -> K -> Bool\nf j k = §"),
        ["True", "Set.notMember j Set.empty", "Set.member j (Set.singleton k)"], "f (K 0) (K 1)";
    set_built_by_a_fold: with_imports!("f :: [Int] -> Set Int\nf xs = §"),
        ["Set.fromList xs", "foldr Set.insert Set.empty xs", "foldr Set.insert Set.empty (take 9 xs)"], "f [1 .. 10]";
    keys_out_of_order: with_imports!("f :: [Int] -> Int -> Bool\nf ks k = let s = Set.fromDistinctAscList ks in §"),
        ["k /= 2 && Set.member k s", "not (k == 2 || Set.notMember k s)", "Set.member k (Set.delete 2 s)"], "f [3, 2, 1] 1";
    shape_of_a_tree: with_imports!("f :: [Int] -> [Set Int]\nf ks = Set.splitRoot (§)"),
        ["Set.fromList ks", "Set.fromList (id ks)", "foldr Set.insert Set.empty ks"], "f [1, 2]";
    sum_in_the_shape_of_a_tree: with_imports!("f :: Map Int Double -> Double\nf m = §"),
        ["getSum (foldMap Sum (Map.elems m))", "getSum (foldMap (Sum . snd) (Map.toList m))", "getSum (foldMap Sum m)"], "f (Map.singleton 0 (-0.0))";
    strict_insert: with_imports!("f :: Int -> Map Int Int -> Bool\nf n m = Map.member n (§)"),
        ["Map.insert n (1 `div` n) m", "Strict.insert n 0 m", "Strict.insert n (1 `div` n) m"], "f 0 Map.empty";
    strict_mapping: with_imports!("f :: Map Int [Int] -> [Int]\nf m = Map.keys (§)"),
        ["m", "Strict.map length m", "Strict.map head m"], "f (Map.singleton 0 [])";
    failing_key: with_imports!("f :: [Int] -> Maybe Int\nf ks = Map.lookup (§) Map.empty"),
        ["0", "length ks", "head ks"], "f []";
    failing_map: with_imports!("f :: [Map Int Int] -> Maybe Int\nf ms = Map.lookup 0 (Map.insert 0 1 (§))"),
        ["Map.empty", "Map.unions ms", "head ms"], "f []";
    union_bias: with_imports!("f :: Map String Int -> Map String Int -> Map String Int\nf a b = §"),
        ["a <> b", "Map.unionWith (\\_ x -> x) b a", "Map.union b a"], "f (Map.singleton \"\" 0) (Map.singleton \"\" 1)";
    int_union_bias: with_imports!("f :: Int -> IntMap.IntMap Int -> IntMap.IntMap Int\nf k m = §"),
        ["IntMap.insert k 1 m", "IntMap.singleton k 1 <> m", "m <> IntMap.singleton k 1"], "f 0 (IntMap.singleton 0 0)";
    last_binding_wins: with_imports!("f :: Int -> Int -> Maybe Char\nf j k = §"),
        ["Map.lookup k (Map.fromList [(j, 'a'), (k, 'b')])", "Just 'b'", "lookup k [(j, 'a'), (k, 'b')]"], "f 0 0";
    new_value_comes_first: with_imports!("f :: String -> Map String String -> Map String String\nf k m = §"),
        ["Map.insertWith (++) k \"a\" m", "Map.alter (Just . maybe \"a\" ('a' :)) k m", "Map.alter (Just . maybe \"a\" (++ \"a\")) k m"],
        "f \"\" (Map.singleton \"\" \"b\")";
    equal_lists_with_ties: with_imports!("f :: Eq a => [a] -> [a] -> [a]\nf a b = §"),
        ["if a == b then a else b", "if a /= b then b else a", "b"], "f [Arg 0 1] [Arg 0 2]";
    equal_lists_of_doubles: with_imports!("f :: [Double] -> [Double] -> [Double]\nf a b = §"),
        ["if a == b then a else b", "if not (a == b) then b else a", "b"], "f [0] [-0.0]";
    chunks_of_equal_texts: "import qualified Data.Text.Lazy as Text\nf :: Text.Text -> Text.Text -> Int\nf a b = length (Text.toChunks (§))",
        ["if a == b then a else b", "if a /= b then b else a", "b"], "f (Text.pack \"ab\") (Text.pack \"a\" <> Text.pack \"b\")";
    own_maximum: with_imports!("f :: Ord a => a -> a -> String -> (a, String)\nf a b s = §"),
        ["(max a b, max s \"m\")", "(max a b, if s > \"m\" then s else \"m\")", "(if a <= b then b else a, max s \"m\")"], "f (Arg 0 1) (Arg 0 2) \"\"";
    stable_sort: with_imports!("f :: [(Int, Int)] -> [(Int, Int)]\nf xs = §"),
        ["sortOn (Down . fst) xs", "sortBy (flip (comparing fst)) xs", "reverse (sortOn fst xs)"], "f [(0, 0), (0, 1)]";
    key_that_is_never_compared: with_imports!("f :: [[Int]] -> [[Int]]\nf xs = §"),
        ["sortBy (comparing head) xs", "sortBy (\\a b -> compare (head a) (head b)) xs", "sortOn head xs"], "f [[]]";
    reversed_order: with_imports!("f :: Double -> Double -> Ordering\nf a b = §"),
        ["compare (Down a) (Down b)", "compare b a", "case compare a b of { LT -> GT; EQ -> EQ; GT -> LT }"], "f (0 / 0) 0";
    order_of_pairs: with_imports!("f :: (Int, Int) -> (Int, Int) -> Bool\nf p@(a, b) q@(x, y) = §"),
        ["p <= q", "a < x || (a == x && b <= y)", "a <= x && b <= y"], "f (0, 1) (1, 0)";
    strict_partition: with_imports!("f :: [Int] -> Int\nf xs = let p x = 1 `div` x > 0 in § `seq` 0"),
        ["partition p xs", "partition p (take 1 xs)", "(filter p xs, filter (not . p) xs)"], "f [0]";
    order_of_a_power: with_imports!("f :: Double -> Double\nf x = §"),
        ["x ^ 4", "(x * x) * (x * x)", "x * x * x * x"], "f 0.1";
    last_successor: with_imports!("f :: Int -> Int\nf x = §"),
        ["succ x", "if x < maxBound then x + 1 else undefined", "x + 1"], "f maxBound";
    sum_of_any_structure: with_imports!("f :: Foldable t => t Int -> t Double -> (Int, Double)\nf ns xs = §"),
        ["(sum ns, sum xs)", "(sum (toList ns), sum xs)", "(sum ns, sum (toList xs))"], "f (Identity 0) (Identity (-0.0))";
    lazy_non_empty: with_imports!("f :: [Int] -> Int\nf xs = let ys = NonEmpty.fromList xs in § `seq` 0"),
        ["fmap id ys", "()", "ys"], "f []";
    lazy_bimap: with_imports!("f :: Bifunctor p => [p Int Int] -> p Int Int -> (p Int Int, Int)\nf ps p = §"),
        ["(p, head ps `seq` 0)", "(first id (second id p), head ps `seq` 0)", "(p, bimap id id (head ps) `seq` 0)"], "f [] (0, 0)";
    strict_writer: with_imports!("f :: [Int] -> Int\nf xs = §"),
        ["0", "fst (runWriter (head (map (tell . show) xs) >> return 0))", "fst (StrictWriter.runWriter (head (map (tell . show) xs) >> return 0))"], "f []";
    pair_of_a_state_step: with_imports!("f :: MonadState [Int] m => m ()\nf = §"),
        ["get >>= \\s -> put (tail s)", "modify tail", "state (\\(_ : s) -> ((), s)) >> return ()"],
        "StrictState.evalState f []";
    state_lost_on_error: with_imports!("f :: Int -> StateT Int (Except ()) Int\nf n = §"),
        ["(put n >> throwError ()) `catchError` const get", "get", "put n >> get"], "runStateT (f 1) 0";
    state_kept_on_error: with_imports!("f :: Int -> ExceptT () (State Int) Int\nf n = §"),
        ["(put n >> throwError ()) `catchError` const get", "put n >> get", "get"], "runState (runExceptT (f 1)) 0";
    effect_before_a_failure: with_imports!("f :: Monad m => m () -> MaybeT m ()\nf a = §"),
        ["mzero", "mzero >> lift a", "lift a >> mzero"], "runMaybeT (f (\"a\", ()))";
}
