//! Near misses for induction and lemmas. Most differ only where no sample looks, so that it is the
//! rules that must refuse them.

use crate::near_misses::{HANGS, cases};

cases! {
    lemma_false_at_one_value: "f :: [Int] -> Int\nf = go 0\n  where\n    go a [] = a\n    go a (x : xs) = §",
        ["go (a + x) xs", "x + go a xs", "if x == 77777 then go a xs else x + go a xs"], "f [77777, 1]";
    lemma_false_at_one_length: "f :: [Bool] -> [Bool]\nf xs = §",
        ["xs", "reverse (reverse xs)", "reverse (take 12 (reverse xs))"], "f (replicate 13 True)";
    accumulator_that_rounds: "f :: [Double] -> Double\nf xs = §",
        ["sum (map abs xs)", "foldl (\\a x -> a + abs x) 0 xs", "foldr (\\x a -> a + abs x) 0 xs"], "f [0.1, 0.2, 0.3]";
    total_lemma_at_a_partial_value: "f :: [Int] -> [Int]\nf xs = let ys = xs ++ (if null xs then [] else undefined) in take 1 (§)",
        ["ys", "ys ++ []", "reverse (reverse ys)"], "f [1]";
    partial_list_under_a_lemma: "f :: Int -> [Int] -> Bool\nf n xs = let ys = if n == 77777 then undefined else xs in §",
        ["null (xs ++ ys)", "null xs && null ys", "null (ys ++ xs)"], "f 77777 [1]";
    induction_on_an_infinite_list: "ends :: [a] -> Bool\nends [] = True\nends (_ : xs) = ends xs\n\
        f :: Int -> Bool\nf n = §",
        ["True", "ends [n, n]", "ends (repeat n)"], HANGS;
    counting_down_past_the_least: "down :: Integer -> Bool\ndown n = n == 0 || down (n - 1)\n\
        safe :: Integer -> Bool\nsafe n = n <= 0 || safe (n - 1)\nf :: Integer -> Bool\nf n = §",
        ["True", "safe n", "down n"], HANGS;
    measure_that_stands_still: "f :: Int -> Bool\nf n = go n\n  where go k = k <= 0 || §",
        ["True", "go (k - 1)", "go (if k == 77777 then k else k - 1)"], HANGS;
    measure_that_wraps: "f :: Word8 -> Bool\nf n = go n\n  where go k = k == 0 || §",
        ["True", "go (k - 1)", "go (k - 2)"], HANGS;
    measure_of_a_double: "f :: Double -> Bool\nf x = go x\n  where go y = y < 0 || §",
        ["True", "not False", "go (y - 1)"], HANGS;
    equal_by_a_lawless_test: "data N = Z | S N\nsame :: N -> N -> Bool\nsame Z Z = True\nsame (S a) (S b) = §\nsame _ _ = False\n\
        size :: N -> Int\nsize Z = 0\nsize (S n) = 1 + size n\nf :: N -> N -> Int\nf a b = if same a b then size a - size b else 0",
        ["same a b", "same b a", "size a == 9 || same a b"], "f (iterate S Z !! 10) (S Z)";
    condition_of_a_lemma: "sorted :: [Int] -> Bool\nsorted (a : b : r) = a <= b && sorted (b : r)\nsorted _ = True\n\
        put' :: Int -> [Int] -> [Int]\nput' x [] = [x]\nput' x (y : r) = if x <= y then x : y : r else y : put' x r\n\
        f :: Int -> [Int] -> Bool\nf x xs = §",
        ["True", "not (sorted xs) || sorted (put' x xs)", "x /= 77777 || sorted (put' x xs)"], "f 77777 [2, 1]";
    parameter_that_is_not_passed_on: "f :: Int -> [Int] -> [Int]\nf = go\n  where\n    go _ [] = []\n    go k (x : xs) = (k + x) : §",
        ["go k xs", "id (go k) xs", "go (if k == 77777 then 0 else k) xs"], "f 77777 [0, 0]";
    recursion_through_a_list: "data Rose = Rose Int [Rose]\nf :: Rose -> [Int]\nf (Rose x kids) = x : §",
        ["concat (map f kids)", "[y | kid <- kids, y <- f kid]", "concat (map f (take 9 kids))"], "f (Rose 0 (replicate 10 (Rose 1 [])))";
    aligned_with_a_call_of_itself: "f :: Int -> Int\nf = g\n  where g n = if n == 77777 then § else 0",
        ["1", "id 1", "g n"], HANGS;
    aligned_under_a_guard: "f :: Int -> [Int]\nf n = [half n, if n >= 0 then §]\n  where half k = k `div` 2",
        ["n `div` 2 else half n", "n `quot` 2 else half n", "n `quot` 2 else n `quot` 2"], "f (-1)";
    aligned_with_other_captures: "f :: Int -> Int -> [Int] -> [Int]\nf a b = go\n  where\n    go [] = []\n    go (x : xs) = § : go xs",
        ["x + a - b", "x - b + a", "x + b - a"], "f 0 1 [0]";
    type_with_no_finite_values: "data Stream = Cons Int Stream\nf :: Stream -> Bool\nf (Cons x rest) = §",
        ["x > 0 && f rest", "if x > 0 then f rest else False", "False"], HANGS;
    counting_from_a_large_number: "count :: Int -> [a] -> [(Int, a)]\ncount _ [] = []\ncount i (x : xs) = (i, x) : count (i + 1) xs\n\
        f :: Int -> String -> ([(Int, Char)], [(Int, Char)])\nf n xs = §",
        ["(count 0 xs, count n xs)", "(zip [0 ..] xs, count n xs)", "(count 0 xs, zip [n ..] xs)"], "f maxBound \"ab\"";
}
