//! Near misses for the rules of floating-point arithmetic.

use crate::near_misses::cases;

const UNARY: &str = "f :: Double -> Double\nf x = §";
const BINARY: &str = "f :: Double -> Double -> Double\nf x y = §";
const TEST: &str = "f :: Double -> Double -> Bool\nf x y = §";

cases! {
    doubling: UNARY, ["x * 2", "x + x", "x + x + 0"], "f (-0.0)";
    halving: UNARY, ["x / 2", "x * 0.5", "x - x * 0.5"], "f (1 / 0)";
    rounded_reciprocal: UNARY, ["x / 4 / 10", "0.25 * x / 10", "x / 4 * 0.1"], "f 12";
    reciprocal_out_of_range: "f :: Float -> Float\nf x = §",
        ["x / 2 / 1.0e-45", "x * 0.5 / 1.0e-45", "x / 2 * (1 / 1.0e-45)"], "f 0";
    units: UNARY, ["x", "1 * x / 1", "x + 0"], "f (-0.0)";
    subtracted_zero: UNARY, ["x", "x - 0", "0 + x"], "f (-0.0)";
    negation: UNARY, ["negate x", "negate (negate (negate x))", "0 - x"], "f 0";
    subtraction: BINARY, ["x - y", "x + negate y", "negate (y - x)"], "f 1 1";
    cancellation: UNARY, ["x - x", "negate x + x", "0"], "f (1 / 0)";
    magnitude: UNARY, ["abs x", "abs (negate x)", "if x < 0 then negate x else x"], "f (-0.0)";
    sign: UNARY, ["signum x", "if x < 0 then -1 else if x > 0 then 1 else x", "if x < 0 then -1 else if x > 0 then 1 else 0"], "f (-0.0)";
    reciprocal: UNARY, ["recip x", "1 / x", "x / (x * x)"], "f 0";
    square_root: BINARY, ["sqrt (x * y)", "sqrt (y * x)", "sqrt x * sqrt y"], "f (-1) (-1)";
    commuted_but_not_associated: "f :: Double -> Double -> Double -> Double\nf x y z = §",
        ["x + y + z", "z + (y + x)", "z + y + x"], "f 0.1 0.2 0.3";
    commuted_in_a_list: "f :: [Double] -> [Double]\nf = §",
        ["map (\\x -> 2 * x + 1)", "map (\\x -> 1 + (x + x))", "map (\\x -> (1 + x) + x)"], "f [1.0e-16]";
    flipped_comparison: TEST, ["x >= y", "y <= x", "not (x < y)"], "f (0 / 0) 0";
    split_comparison: TEST, ["x <= y", "x == y || y > x", "compare y x /= LT"], "f (0 / 0) 0";
    unordered_is_greater: TEST, ["compare x y == GT", "not (x <= y)", "x > y"], "f (0 / 0) 0";
    unequal: TEST, ["x /= y", "not (y == x)", "x < y || x > y"], "f (0 / 0) 0";
    not_a_number: TEST, ["x == x", "not (isNaN x)", "True"], "f (0 / 0) 0";
    infinite: TEST, ["isInfinite x", "x == 1 / 0 || x == -1 / 0", "x == 1 / 0"], "f (-1 / 0) 0";
    equal_is_not_identical: BINARY,
        ["if x == y then x else 1", "if y /= x then 1 else x", "if x == y then y else 1"], "f 0 (-0.0)";
    equal_but_not_zero: UNARY,
        ["if x == 1 || x == 0 then x else 2", "if x == 1 then 1 else if x == 0 then x else 2", "if x == 1 then 1 else if x == 0 then 0 else 2"], "f (-0.0)";
    greater_of_two: BINARY, ["max x y", "if y >= x then y else x", "max y x"], "f 0 (-0.0)";
    lesser_of_two: BINARY, ["min x y", "if y >= x then x else y", "if x > y then y else x"], "f (0 / 0) 0";
    reordered_guards: "f :: Double -> Double -> Int\nf x y = let r = x / (y * y) in §",
        ["if r < 18.5 then 0 else if r < 25 then 1 else 2", "if r >= 18.5 && r < 25 then 1 else if r < 18.5 then 0 else 2",
            "if r >= 25 then 2 else if r >= 18.5 then 1 else 0"], "f 0 0";
    constants: "f :: Double\nf = §", ["0.1 + 0.2", "0.30000000000000004", "0.3"], "f";
    single_constants: "f :: Float\nf = §", ["16777216 + 1", "16777216", "16777218"], "f";
    polymorphic_literal: "scale :: Fractional a => a -> a\nscale x = 0.1 * x + 3\nf :: Double -> Double\nf x = §",
        ["scale x", "3 + x * 0.1", "3 + x / 10"], "f 23";
    converted_sign: "f :: Int -> Bool\nf n = §",
        ["(fromIntegral n :: Double) < 0", "n < 0", "n <= 0"], "f 0";
    conversion_rounds: "f :: Int -> Bool\nf n = §",
        ["(fromIntegral n :: Double) == 9007199254740992", "9007199254740992 == (fromIntegral n :: Double)", "n == 9007199254740992"], "f 9007199254740993";
    unsigned_conversion: "f :: Word8 -> Bool\nf n = §",
        ["(fromIntegral n :: Float) > 127.5", "n >= 128", "False"], "f 200";
    sum_of_nans: "f :: Double -> Double -> Integer\nf x y = truncate (§)",
        ["x + y", "id x + y", "y + x"], "f (0 / 0) (negate (0 / 0))";
    constant_nan: "f :: Integer\nf = truncate (§ :: Double)",
        ["0 / 0", "(1 - 1) / 0", "negate (0 / 0)"], "f";
    nan_seen_by_the_solver: "f :: Double -> Integer\nf x = truncate (§)",
        ["if x > 0 then x else 1 / x", "if x > 0 then abs x else 1 / x", "if x > 0 then x else if isNaN x then negate x else 1 / x"], "f (0 / 0)";
    nan_given_to_an_argument: "f :: (Double -> Integer) -> Double -> Double -> Integer\nf g x y = g (§)",
        ["x * y", "x * id y", "y * x"], "f truncate (0 / 0) (negate (0 / 0))";
    nan_given_to_a_field: "newtype Sink = Sink (Double -> Integer)\nf :: Sink -> Double -> Double -> Integer\nf (Sink g) x y = g (§)",
        ["x * y", "x * id y", "y * x"], "f (Sink truncate) (0 / 0) (negate (0 / 0))";
    nan_given_to_a_method: "class C a where see :: a -> Double -> Integer\ninstance C () where see _ = truncate\n\
        f :: C a => a -> Double -> Double -> Integer\nf c x y = see c (§)",
        ["x * y", "x * id y", "y * x"], "f () (0 / 0) (negate (0 / 0))";
}
