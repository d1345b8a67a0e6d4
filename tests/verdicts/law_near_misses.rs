//! Near misses where a class law, an erased newtype or a caught exception parts from the real code.

use crate::library_near_misses::with_imports;
use crate::near_misses::cases;

macro_rules! with_io {
    ($module:literal) => {
        concat!(
            "import Control.Concurrent\nimport Control.Monad.Except\nimport Control.Monad.Trans.Maybe\n\
             import Data.IORef\nimport GHC.Stack\nimport System.IO.Unsafe\nimport Unsafe.Coerce\n",
            $module
        )
    };
}

cases! {
    pure_of_the_monad_underneath: with_io!("f :: Maybe Int -> MaybeT IO Int\nf m = §"),
        ["MaybeT (pure m) >> pure 1", "MaybeT (pure (1 <$ m))", "pure 1"], "unsafePerformIO (runMaybeT (f Nothing))";
    bind_of_the_monad_underneath: "import Data.Functor.Compose\nf :: Monad m => m () -> Compose m [] Int\nf m = §",
        ["1 <$ Compose (m >> pure [(), ()])", "const 1 <$> Compose (m >> pure [(), ()])", "1 <$ Compose (m >> pure [()])"], "f (Just ())";
    operator_of_the_monoid_underneath: "import qualified Data.Semigroup as S\nf :: (Ord a, Monoid a) => a -> a -> a -> a\nf a b c = §",
        ["a <> b <> c", "(a <> b) <> c", "(case S.Max a <> S.Max b of S.Max m -> m) <> c"], "f \"a\" \"b\" \"c\"";
    lifted_actions_in_order: with_io!("f :: IO Int -> IO Int -> ExceptT () (StateT Int IO) Int\nf a b = §"),
        ["liftIO a >> liftIO b >>= return . succ", "succ <$> lift (lift (a >> b))", "liftIO b >> liftIO a >>= return . succ"],
        "unsafePerformIO (runStateT (runExceptT (f (pure 0) (pure 1))) 0)";
    mapping_is_lazier_than_binding: with_io!("f :: [Maybe Int] -> Maybe ()\nf ms = let m = MaybeT (Just (head ms)) in void (runMaybeT (§))"),
        ["fmap succ m", "m", "m >>= return . succ"], "f []";
    functor_with_strict_fields: "import Data.Complex\nf :: Complex Int -> Complex Int\nf c = fmap (const 1) (§)",
        ["c", "id c", "fmap (div 1) c"], "f (0 :+ 0)";
    unit_that_hides_a_failure: "f :: Monoid a => a -> [a] -> (a, a)\nf x xs = §",
        ["(x, head xs)", "(mempty <> x, head xs)", "(x, mempty <> head xs)"], "f () []";
    order_that_is_lazy: "data N = Z | S N deriving Eq\ninstance Ord N where { Z <= _ = True; _ <= Z = False; S a <= S b = a <= b; a < b = compare a b == LT }\n\
        f :: Ord a => a -> a -> [a] -> (Bool, Bool)\nf a b xs = §",
        ["(a <= b, a <= head xs)", "(not (b < a), a <= head xs)", "(a <= b, not (head xs < a))"], "f Z Z []";
    subtraction_that_fails: "import Numeric.Natural\nf :: Num a => a -> a -> a\nf x y = §",
        ["x", "(x + y) `seq` x", "(x - y) `seq` x"], "f 1 (2 :: Natural)";
    search_from_the_root: with_imports!("f :: Int -> Map Int Int -> (Bool, Bool)\nf n m = §"),
        ["(n `elem` m, div 1 n `elem` m)", "(n `elem` Map.elems m, div 1 n `elem` m)", "(n `elem` m, div 1 n `elem` Map.elems m)"], "f 0 Map.empty";
    fold_of_a_partial_tree: "import Data.Tree\nf :: [Tree Int] -> Int\nf ts = let t = Node 0 [head ts, pure 1] in §",
        ["foldl (const id) 0 t", "id (foldl (const id) 0 t)", "foldl (const id) 0 (toList t)"], "f []";
    evaluated_action: with_io!("f :: [IO ()] -> IO Int\nf _ = evaluate (§) >> return 1"),
        ["undefined :: IO ()", "id undefined :: IO ()", "undefined >> print 1"], "unsafePerformIO (f [])";
    caught_order_of_operands: with_io!("f :: Int -> [Int] -> IO Int\nf n xs = evaluate (§) `catch` \\(_ :: ArithException) -> return 0"),
        ["div 1 n + head xs", "let q = div 1 n in q + head xs", "head xs + div 1 n"], "unsafePerformIO (f 0 [])";
    caught_order_of_a_comparison: with_io!("f :: Int -> [Int] -> IO Bool\nf n xs = evaluate (§) `catch` \\(_ :: ArithException) -> return True"),
        ["n > 0 || div 1 n > head xs", "0 < n || div 1 n > head xs", "n > 0 || head xs < div 1 n"], "unsafePerformIO (f 0 [])";
    caught_before_a_zero_divisor: with_io!("f :: Word8 -> IO Word8\nf n = evaluate (fst (divMod (§) 0)) `catch` \\(_ :: ErrorCall) -> return 1"),
        ["n", "id n", "error \"x\""], "unsafePerformIO (f 1)";
    caught_in_another_thread: with_io!("f :: Int -> IO String\nf n = newEmptyMVar >>= \\v -> forkFinally (evaluate (§)) (putMVar v . either (take 1 . show) show) >> takeMVar v"),
        ["div n 0", "id (div n 0)", "error \"x\" :: Int"], "unsafePerformIO (f 1)";
    caught_by_the_caller: with_io!("f :: (IO Int -> IO Int) -> Int -> IO Int\nf run n = run (return $! §)"),
        ["div n 0", "id (div n 0)", "error \"x\""], "unsafePerformIO (f (`catch` \\DivideByZero -> return 0) 1)";
    caught_missing_field: with_io!("data R = A { v :: Int } | B\nf :: Bool -> IO Int\n\
        f b = let r = if b then A 1 else B in evaluate (if b then v r else §) `catch` \\(PatternMatchFail _) -> return 0"),
        ["errorWithoutStackTrace \"\"", "id (errorWithoutStackTrace \"\")", "case r of A x -> x"], "unsafePerformIO (f False)";
    transformer_over_a_sum_of_doubles: "import Control.Applicative\nk :: Double -> Const (Sum Double) ()\nk = Const . Sum\n\
        f :: Double -> Double -> Double -> Const (Sum Double) ()\nf a b c = §",
        ["(k a *> k b) *> k c", "let both = k a *> k b in both *> k c", "k a *> (k b *> k c)"], "f 0.1 0.2 0.3";
    transformer_over_a_lawless_monad: "import Control.Monad.Reader\ndata V a = Bad [Int] | Ok a deriving Show\n\
        instance Functor V where fmap = liftM\ninstance Monad V where { Bad e >>= _ = Bad e; Ok a >>= k = k a }\n\
        instance Applicative V where { pure = Ok; Bad a <*> Bad b = Bad (a ++ b); a <*> b = ap a b }\n\
        f :: V () -> V () -> V ()\nf a b = runReaderT (§) ()",
        ["lift a >> lift b", "lift a *> lift b", "lift a >>= const (lift b)"], "f (Bad [1]) (Bad [2])";
    caught_message_of_a_delegate: with_io!("f :: [Int] -> IO String\nf xs = fmap show (evaluate (§)) `catch` \\(e :: SomeException) -> return (take 20 (show e))"),
        ["maximum xs", "maximum (id xs)", "foldl1 max xs"], "unsafePerformIO (f [])";
    caught_by_a_choice: with_io!("f :: Int -> IO Int\nf n = evaluate (§) `mplus` return 0"),
        ["throw (userError \"\") + div 1 n", "id (throw (userError \"\")) + div 1 n", "div 1 n + throw (userError \"\")"], "unsafePerformIO (f 0)";
    caught_by_a_field: with_io!("newtype Env = Env (IO Int -> IO Int)\nf :: Env -> Int -> IO Int\nf (Env run) n = run (return $! §)"),
        ["div n 0", "id (div n 0)", "error \"x\""], "unsafePerformIO (f (Env (`catch` \\DivideByZero -> return 0)) 1)";
    field_of_a_type_family: "import Data.Fixed\ntype family Unit a where Unit Int = §\ndata Price = Price (Unit Int) deriving Show\n\
        f :: Integer -> Price\nf n = Price (MkFixed n)",
        ["Centi", "Fixed E2", "Milli"], "f 150";
    newtype_that_no_signature_shows: "import Data.Dynamic\nimport Data.Fixed\nnewtype Price = Price (§) deriving Show\n\
        f :: Integer -> Dynamic\nf = toDyn . Price . MkFixed",
        ["Centi", "Fixed E2", "Milli"], "fromDynamic (f 150) :: Maybe Price";
    monoid_that_makes_a_nan: "f :: (Ord a, Monoid a) => a -> Bool\nf a = §",
        ["True", "not False", "a <> a == a <> a"], "f (Sum (0 / 0))";
    synonym_for_constraints: "type App m = (MonadState Int m, Monad m)\nf :: App m => m Int\nf = §",
        ["get >>= \\n -> modify (+ 1) >> return n", "get <* modify (+ 1)", "modify (+ 1) >> get"], "runState f 0";
    printing: with_io!("f :: String -> IO ()\nf s = §"),
        ["print s", "putStrLn (show s)", "putStrLn s"], "unsafePerformIO (f \"\")";
    many_constructors_reordered: "data C = § | K3 | K4 | K5 | K6 | K7 | K8 | K9 | K10 | K11 deriving (Eq, Ord)\nf :: C -> C -> Bool\nf a b = a < b",
        ["K0 | K1 | K2", "K0 | K1  | K2", "K0 | K2 | K1"], "f K1 K2";
}

cases! {
    unit_from_an_action: with_io!("f :: Maybe String -> IO ()\nf m = §"),
        ["forM_ m putStr", "maybe (return ()) putStr m", "maybe (return ()) (\\s -> putStr s >> return undefined) m"], "unsafePerformIO (f (Just \"\"))";
    unit_from_an_unknown_action: with_io!("f :: [Int] -> IO ()\nf xs = let m = mask_ (return (head xs `seq` ())) in §"),
        ["m >> return ()", "void m", "m"], "unsafePerformIO (f [])";
    induction_in_a_place: with_io!("f :: String -> IO Bool\nf s = let ws = map read (words s) in evaluate (§)"),
        ["all (not . (> (0 :: Int))) ws", "not (any (> (0 :: Int)) ws)", "not (any (> (0 :: Int)) (reverse ws))"], "unsafePerformIO (f \"1 x\")";
    loops_that_read_alike: "f :: Int -> Int -> [Int] -> [Int]\nf a b xs = let k = § in [x + k | x <- xs]",
        ["a", "id a", "b"], "f 0 1 [0]";
    partial_value_that_was_written: with_io!("f :: IORef Bool -> IO Bool -> [Bool] -> IO Bool\nf r act xs = do { writeIORef r (head xs); x <- act; return $! (§) }"),
        ["not (null xs) && x", "if null xs then False else x", "x && not (null xs)"], "unsafePerformIO (newIORef True >>= \\r -> f r (readIORef r) [])";
    lawful_edit_under_a_helper_that_forces: with_io!("g :: IO () -> IO ()\ng a = a `seq` pure ()\nf :: Int -> IO ()\nf n = let a = if n > 0 then pure () else undefined in §"),
        ["g a", "g (id a)", "g (pure () >> a)"], "unsafePerformIO (f 0)";
    sequence_of_a_map: "f :: [Int] -> Maybe Int\nf xs = length <$> (§)",
        ["sequence (map (Just . div 1) xs)", "mapM (Just . div 1) xs", "mapM ((Just $!) . div 1) xs"], "f [0]";
    lazy_reader_writer_state: "import Control.Monad.RWS\nf :: [RWS () String Int ()] -> Int\nf ms = case runRWS (§) () 0 of (_, _, _) -> 1",
        ["head ms >> return ()", "head ms >>= const (pure ())", "head ms"], "f []";
    variable_that_a_dependency_decides: "import Text.Parsec\nf p = §",
        ["lookAhead (p *> return True)", "lookAhead (True <$ p)", "Text.Parsec.try (True <$ p)"], "parse (f (char 'a') >> getInput) \"\" \"a\"";
    edit_among_functions_that_call_each_other: "import Text.Parsec\nf, g :: Parsec String () Int\nf = char 'a' *> g <|> pure 0\ng = §",
        ["f >>= \\n -> return (n + 1)", "(+ 1) <$> f", "(+ 2) <$> f"], "parse f \"\" \"a\"";
    callee_that_changed_too: "f, g :: Int -> Maybe Int\nf n = if n <= 0 then Just 0 else g (n - 1)\ng n = §",
        ["f n >>= return . succ", "succ <$> f n", "g n >>= return . succ . id"], crate::near_misses::HANGS;
}
