//! Each case has an edit that must be proved, and one much like it that must not be.

use std::time::Duration;

use crate::oracle;
use crate::prover::Prover;

/// Only a case that has already failed takes this long.
const TIME_FOR_TWIN: Duration = Duration::from_secs(30);
const TIME_FOR_MISS: Duration = Duration::from_secs(1);
/// In place of a witness, where one side gives no answer.
pub const HANGS: &str = "";

const HEADER: &str = "{-# LANGUAGE FlexibleContexts, FlexibleInstances, MultiParamTypeClasses #-}
{-# LANGUAGE ConstraintKinds, ScopedTypeVariables, TypeFamilies, UndecidableInstances #-}
module M where
import Control.Exception
import Control.Monad
import Control.Monad.State
import Control.Monad.Writer
import Data.Foldable
import Data.Functor.Identity
import Data.Monoid
import Data.Semigroup (Arg (..))
import Data.Word
";

/// `§` in the module stands for the original, its twin or the miss. Plain GHC must tell the miss
/// from the original by the witness, so that no case forbids a true proof.
pub fn run(module: &str, [original, twin, miss]: [&str; 3], witness: &str) {
    let version = |text| filled(module, text);
    if witness != HANGS {
        let [old, new] = [original, miss].map(|it| oracle::evaluate(&version(it), witness));
        assert_ne!(old, new, "`{witness}` does not tell them apart");
    }
    let mut prover = Prover::start();
    let [miss_loaded, twin_loaded] =
        [miss, twin].map(|edit| prover.load(&[version(original), version(edit)]));
    if let Ok(proof) = prover.prove_either_way(&miss_loaded, "f", TIME_FOR_MISS) {
        panic!("false proof of `{original}` = `{miss}`: {proof:?}");
    }
    if let Err(reason) = prover.prove(&twin_loaded, "f", TIME_FOR_TWIN) {
        panic!("`{original}` = `{twin}` holds, but {reason}");
    }
}

/// For a library function that has changed: plain GHC says which edit is the twin.
pub fn run_as_installed(module: &str, [original, first, second]: [&str; 3], witness: &str) {
    let [old, new] = [original, first].map(|it| oracle::evaluate(&filled(module, it), witness));
    match old == new {
        true => run(module, [original, first, second], witness),
        false => run(module, [original, second, first], witness),
    }
}

fn filled(module: &str, text: &str) -> String {
    format!("{HEADER}{}\n", module.replace('§', text))
}

macro_rules! cases {
    ($($name:ident: $module:expr, $edits:expr, $witness:expr;)*) => {
        crate::near_misses::cases! { by run, $($name: $module, $edits, $witness;)* }
    };
    (by $run:ident, $($name:ident: $module:expr, $edits:expr, $witness:expr;)*) => {$(
        #[test]
        fn $name() {
            crate::with_stack(|| crate::near_misses::$run($module, $edits, $witness));
        }
    )*};
}
pub(crate) use cases;

cases! {
    overflow: "f :: Int -> Bool\nf x = §",
        ["x + 1 > x", "x /= maxBound", "True"], "f maxBound";
    narrow_overflow: "f :: Word8 -> Word8\nf x = §",
        ["x * 2 `div` 2", "x `mod` 128", "x"], "f 200";
    narrowing_conversion: "f :: Int -> Int\nf x = §",
        ["fromIntegral (fromIntegral x :: Word8)", "x `mod` 256", "x"], "f 256";
    double_addition: "f :: Double -> Double -> Double -> Double\nf x y z = §",
        ["x + y + z", "let s = x + y in s + z", "x + (y + z)"], "f 0.1 0.2 0.3";
    double_order: "f :: Double -> Double -> Bool\nf x y = §",
        ["not (x < y)", "if x < y then False else True", "x >= y"], "f (0 / 0) 0";
    doubles_in_a_list: "f :: [Double] -> [Int] -> Bool\nf xs ns = §",
        ["True", "ns == ns", "xs == xs"], "f [0 / 0] []";
    negative_zero: "f :: Double -> Double\nf x = §",
        ["x", "if x == 0 then x else id x", "if x == 0 then 0 else x"], "f (-0.0)";
    eta_under_seq: "f :: Bool -> Int\nf b = let g = if b then undefined else not in §",
        ["(\\x -> g x) `seq` 1", "1", "g `seq` 1"], "f True";
    partial_function: "f :: [Int] -> [Int]\nf xs = §",
        ["xs", "if null xs then [] else head xs : tail xs", "head xs : tail xs"], "f []";
    failing_operand: "f :: [Int] -> Int\nf xs = §",
        ["0", "length xs * 0", "head xs * 0"], "f []";
    infinite_intermediate_list: "f :: [Int] -> [Int]\nf xs = take 1 (§)",
        ["xs ++ repeat 0", "take 1 xs ++ [0]", "reverse (reverse (xs ++ repeat 0))"], HANGS;
    looping_helper: "spin, walk :: [Int] -> Int\nspin [] = 0\nspin (x : xs) = spin (x : xs)\n\
        walk [] = 0\nwalk (_ : xs) = walk xs\nf :: [Int] -> Int\nf xs = §",
        ["0", "walk xs `seq` 0", "spin xs `seq` 0"], HANGS;
    loop_through_a_type: "data Knot = Knot (Knot -> Int)\npull :: Knot -> Int\npull k@(Knot g) = g k\n{-# NOINLINE pull #-}\n\
        f :: Int -> Int\nf x = pull (Knot §) `seq` x",
        ["(\\_ -> 0)", "(const 1)", "pull"], HANGS;
    conditional_loop_through_a_type: "data Knot = Knot (Knot -> Bool -> Int)\npull :: Knot -> Bool -> Int\n\
        pull k@(Knot g) b = if b then g k b else 0\n{-# NOINLINE pull #-}\nf :: [Int] -> Int\nf ks = §",
        ["0", "null ks `seq` 0", "pull (Knot pull) (null ks) `seq` 0"], HANGS;
    null_of_a_pair: "f :: Bool -> Bool\nf b = let p = if b then undefined else (b, b) in §",
        ["null p", "id (null p)", "null (toList p)"], "f True";
    order_with_ties: "f :: Ord a => a -> a -> a\nf a b = §",
        ["if a <= b then b else a", "if a > b then a else b", "if a >= b then a else b"], "f (Arg 0 1) (Arg 0 2)";
    equal_is_not_identical: "f :: Eq a => a -> a -> a\nf a b = §",
        ["if a == b then a else b", "if a /= b then b else a", "b"], "f (Arg 0 1) (Arg 0 2)";
    shadowed_prelude_name: "import Prelude hiding (reverse)\nimport qualified Prelude\n\
        reverse :: [a] -> [a]\nreverse xs = xs\nf :: [Int] -> [Int]\nf xs = §",
        ["reverse xs", "xs", "Prelude.reverse xs"], "f [1, 2]";
    changed_instance: "data T = T Int\ninstance Eq T where T a == T b = §\nf :: T -> T -> Bool\nf a b = a /= b",
        ["a == b", "b == a", "a <= b"], "f (T 0) (T 1)";
    lawless_instance: "data T = T\ninstance Eq T where { _ == _ = True; _ /= _ = True }\nf :: T -> Bool\nf a = §",
        ["a /= a", "True", "not (a == a)"], "f T";
    fold_map_unlike_foldr: "data Two a = Two a a\ninstance Foldable Two where\n  \
        foldr g z (Two a b) = g a (g b z)\n  foldMap g (Two a _) = g a\nf :: Two Bool -> Bool\nf t = §",
        ["foldr (||) False t", "case t of Two a b -> a || b", "or t"], "f (Two False True)";
    superclass_at_another_type: "class (Bounded a, Show a, Bounded b, Show b) => Pair a b\ninstance Pair Bool ()\n\
        f :: forall a b. Pair a b => a -> b -> String\nf _ _ = §",
        ["show (minBound :: a)", "id (show (minBound :: a))", "show (minBound :: b)"], "f True ()";
    lazy_state: "f :: Bool -> Int\nf b = let m = if b then StateT undefined else get in runState (§) b `seq` 1",
        ["m >>= return", "fmap id m", "m"], "f True";
    lazy_writer: "f :: Bool -> Int\nf b = let m = if b then undefined else tell \"a\" in runWriter (§) `seq` 1",
        ["m >>= return", "m >>= \\x -> return x", "m"], "f True";
    action_under_seq: "f :: (() -> IO ()) -> Int\nf k = (§ :: IO ()) `seq` 1",
        ["undefined", "id undefined", "return () >>= \\_ -> undefined"], "f return";
    coerced_function_under_seq: "f :: Int -> Int\nf x = (§ :: Identity Int -> Identity Int) `seq` x",
        ["\\m -> fmap undefined m", "id", "fmap undefined"], "f 0";
    strict_field: "data P = P Int §\nf :: Int -> Int\nf x = case P x (1 `div` x) of P a _ -> a",
        ["Int", "(Int)", "!Int"], "f 0";
    negative_division: "f :: Int -> Int\nf x = §",
        ["x `div` 2", "(x - x `mod` 2) `quot` 2", "x `quot` 2"], "f (-1)";
    negative_divisor: "f :: Integer -> Integer\nf x = §",
        ["x `mod` (-3)", "negate (negate x `mod` 3)", "x `rem` (-3)"], "f 1";
    least_quotient: "f :: Int -> Int\nf x = §",
        ["x `quot` (-1)", "x `div` (-1)", "negate x"], "f minBound";
    least_magnitude: "f :: Int -> Bool\nf x = §",
        ["abs x >= 0", "x /= minBound", "True"], "f minBound";
    remainder_of_a_failure: "f :: [Int] -> Int\nf xs = §",
        ["head xs `rem` (-1)", "head xs `seq` 0", "0"], "f []";
    swapped_fields: "data P = P { § :: Int }\nf :: P -> Int\nf (P a _) = a",
        ["x, y", "x :: Int, y", "y, x"], "f P { x = 0, y = 1 }";
    swapped_constructors: "data C = § deriving (Eq, Ord)\nf :: C -> Bool\nf c = c < B",
        ["A | B", "A {} | B", "B | A"], "f A";
    newtype_becomes_data: "§\nf :: Bool -> Int\nf b = case (if b then undefined else N 0) of N _ -> 1",
        ["newtype N = N Int", "newtype N = N { number :: Int }", "data N = N Int"], "f True";
    field_changes_type: "data N = § \n  deriving Show\nf :: N\nf = N minBound",
        ["N Word", "N (Word)", "N Char"], "f";
    caught_message: "f :: IO String\nf = evaluate (§) `catch` \\(ErrorCall m) -> return m",
        ["error \"a\"", "id (error \"a\")", "error \"b\""], "System.IO.Unsafe.unsafePerformIO f";
    caught_library_message: "f :: IO String\nf = evaluate (§) `catch` \\(ErrorCall m) -> return m",
        ["head []", "id (head [])", "last []"], "System.IO.Unsafe.unsafePerformIO f";
    caught_kind_of_failure: "f :: Int -> IO Int\nf x = evaluate (§) `catch` \\e -> return (length (show (e :: ArithException)))",
        ["x `div` 0", "id x `div` 0", "minBound `div` (-1)"], "System.IO.Unsafe.unsafePerformIO (f 0)";
    caught_pattern_failure: "f :: Bool -> IO Int\nf b = evaluate (§) `catch` \\(PatternMatchFail _) -> return 0",
        ["case b of True -> 1", "id (case b of True -> 1)", "if b then 1 else 1 `div` 0"], "System.IO.Unsafe.unsafePerformIO (f False)";
    double_as_a_number: "f :: (Ord a, Num a) => a -> Bool\nf x = §",
        ["x * 0 == x * 0", "let y = x * 0 in y == y", "True"], "f (1 / 0)";
    newtype_field_changes_type: "newtype N = N §\n  deriving Show\nf :: N\nf = N minBound",
        ["Word", "(Word)", "Char"], "f";
    recursion_at_another_arity: "go :: Int -> Int\n§\nf :: Int -> Int\nf x = go x",
        ["go x = go `seq` x", "go y = go `seq` id y", "go = go `seq` \\x -> x"], HANGS;
    order_of_effects: "f :: Monad m => m () -> m () -> m ()\nf a b = §",
        ["a >> b", "do { _ <- a; r <- b; return r }", "b >> a"], "f ([1], ()) ([2], ())";
    changed_base_case: "f :: Int -> Int\nf n = §",
        ["if n <= 0 then 0 else n + f (n - 1)", "if n > 0 then f (n - 1) + n else 0", "if n <= 0 then 1 else n + f (n - 1)"], "f 0";
    changed_accumulator: "f :: Int -> Int\nf = go 0 where go a n = if n <= 0 then a else §",
        ["go (a + n) (n - 1)", "let m = n - 1 in go (n + a) m", "go (a + n - 1) (n - 1)"], "f 1";
    recursion_under_seq: "f :: Int -> Int\nf = §",
        ["\\x -> f `seq` x", "\\x -> x", "f `seq` \\x -> x"], HANGS;
    hypothesis_at_the_same_value: "f :: [Int] -> Int\nf [] = 0\nf (x : xs) = §",
        ["1 + f xs", "length xs + 1", "f (x : xs)"], HANGS;
    hypothesis_at_a_larger_value: "data N = Z | S N\ng :: N -> Bool\ng Z = True\ng (S Z) = True\n\
        g (S (S n)) = §\nf :: N -> Bool\nf n = g n",
        ["True", "g n", "g (S (S (S n)))"], HANGS;
    hypothesis_without_its_condition: "f :: Int -> [Int] -> Bool\nf n xs = §\n\
        go :: Int -> Int -> [Int] -> Bool\ngo _ n [] = n > 0\ngo d n (_ : xs) = go d (n - d) xs",
        ["n > 0", "go 0 n xs", "go 1 n xs"], "f 1 [0]";
}
