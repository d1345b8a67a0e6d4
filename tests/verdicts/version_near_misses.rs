//! Near misses where GHC's versions differ: in what a library function does, or in how it is named.

use crate::near_misses::cases;

cases! {
    by run_as_installed,
    strictness_of_maximum: "newtype L = L Int deriving (Eq, Show)\ninstance Ord L where { compare _ _ = EQ; max _ b = b }\n\
        f :: [L] -> L\nf xs = §",
        ["maximum [head xs, L 1]", "L 1", "head xs `seq` L 1"], "f []";
    strictness_of_sum: "newtype L = L Int deriving Show\ninstance Num L where { _ + b = b; fromInteger _ = L 0 }\n\
        f :: [L] -> L\nf xs = §",
        ["sum [head xs, L 1]", "L 1", "head xs `seq` L 1"], "f []";
    strict_fold_of_maybe: "f :: Maybe Int -> Int\nf m = §",
        ["foldl' (\\_ x -> x) undefined m", "maybe undefined id m", "foldl' (\\_ x -> x) undefined (toList m)"], "f (Just 1)";
    arity_of_application: "f :: [Int -> Int] -> Int\nf gs = §",
        ["($) (head gs) `seq` 1", "1", "head gs `seq` 1"], "f []";
    default_comparison: "newtype L = L Bool deriving Eq\ninstance Ord L where { compare _ _ = LT; L a <= _ = a }\n\
        f :: Bool -> Bool -> Bool\nf a b = §",
        ["L a < L b", "True", "not b"], "f True True";
    reversed_comparison: "import Data.Ord\ndata L = L deriving Eq\ninstance Ord L where { compare _ _ = LT; _ < _ = False }\n\
        f :: L -> Bool\nf a = §",
        ["Down a < Down a", "True", "False"], "f L";
    order_of_a_concatenated_sum: "f :: Double -> Double -> Double -> Double\nf a b c = §",
        ["getSum (mconcat [Sum a, Sum b, Sum c])", "a + (b + (c + 0))", "0 + a + b + c"], "f 0.1 0.2 0.3";
    fold_through_a_written_mconcat: "newtype L = L Int deriving Show\ninstance Semigroup L where a <> _ = a\n\
        instance Monoid L where { mempty = L 0; mconcat _ = L 7 }\nf :: Int -> L\nf n = §",
        ["foldMap L [n]", "L n", "L 7"], "f 1";
}

cases! {
    large_literals: "import Numeric.Natural\nf :: Integer -> Natural -> (Integer, Natural)\nf n m = §",
        ["(n + (-36893488147419103232), m + 36893488147419103232)", "(n - 36893488147419103232, m + 36893488147419103232)",
         "(n + 36893488147419103232, m + 36893488147419103232)"], "f 0 0";
    numbered_constructors: "data T = A | B | C | D | E | F | G | H | I | J | K | L deriving (Eq, Ord, Enum)\nf :: T -> Bool\nf t = §",
        ["t == B", "case t of { B -> True; _ -> False }", "t <= B"], "f A";
    second_of_several_constraints: "type Both a = (Show a, Num a)\nf :: Both a => a -> String\nf x = §",
        ["show (x + 1)", "(show . (+ 1)) x", "show (x * 1)"], "f 1";
}
