use std::path::Path;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use samewise_syntax::{Assumption, Module, clean};

fn assumptions(text: &str, name: &str) -> Vec<Assumption> {
    let definition = Module::parse(text).definition(name, &[]);
    definition.unwrap().assumptions
}

/// Each condition, or what stands for one that cannot be read.
fn shown(assumptions: Vec<Assumption>) -> String {
    let shown = |it: Assumption| {
        if it.arity == 0 {
            it.predicate
        } else {
            it.condition
        }
    };
    Vec::from_iter(assumptions.into_iter().map(shown)).join("; ")
}

/// Each case is `TYPE  ⟹  CONDITIONS`, for a point-free `f` that follows the context.
fn check(context: &str, cases: &str) {
    for case in cases.lines().filter(|it| !it.trim().is_empty()) {
        let (ty, expected) = case.split_once('⟹').unwrap();
        let text = format!("{context}\n{{-@ f :: {ty} @-}}\nf = g\n");
        assert_eq!(shown(assumptions(&text, "f")), expected.trim(), "{ty}");
    }
}

fn predicate(ty: &str, plain: &str) -> String {
    let found = assumptions(&format!("{{-@ f :: {ty} @-}}\nf :: {plain}\nf = g"), "f");
    let predicate = found[0].predicate.replace("Prelude.", "");
    predicate.replace("samewise'", "")
}

#[test]
fn binders() {
    check(
        "",
        "{n:Int | n > 0} -> Int  ⟹  n > 0
        n:{v:Int | v>-1} -> Int  ⟹  n > -1
        n:{Int | n > 0} -> Int  ⟹  n > 0
        n:Int -> {m:Int | m < n} -> {k:Int | k < m} -> Int  ⟹  m < n; k < m
        {v:Int | v > 0} -> {v:Int | v > 0} -> Int  ⟹  argument1 > 0; argument2 > 0
        forall a. (Ord a, Eq a) => x:Int -> {y:Int | x < y} -> a / [y - x]  ⟹  x < y
        Int -> (n:Nat -> Int)  ⟹  n >= 0",
    );
    check(
        "f :: Int -> Int",
        "n:{n > 0} -> Int  ⟹  n > 0
        {v:_ | v /= 0} -> Int  ⟹  v /= 0",
    );
}

#[test]
fn what_restricts_nothing() {
    check(
        "",
        "Int -> Nat  ⟹
        n:Int -> {v:Foreign | Set_mem ?? v}  ⟹
        {v:Int | true} -> {v:Int | _} -> _ -> [(a, Maybe b)] -> () -> Int  ⟹
        (Nat -> Int) -> Int  ⟹",
    );
}

#[test]
fn arguments_are_shown_by_names_that_cannot_mislead() {
    let text = "{-@ f :: Nat -> a:Nat -> k:Nat -> {v:Int | v < a} -> Int @-}\nf a b c d = 0";
    assert_eq!(
        shown(assumptions(text, "f")),
        "a >= 0; b >= 0; k >= 0; d < b"
    );
}

#[test]
fn aliases() {
    check(
        "{-@ type Pos = {v:Nat | v != 0} @-}
{-@ type ListN a N = {v:[a] | len v = N} @-}
{-@ type Like a X = ListN a {len X} @-}
{-@ type Step = Nat -> Int @-}
{-@ type Odd = {v:Int | v = 1} @-}
{-@ predicate Within L X H = L <= X && X < H @-}
type Count = Int
data Even = Even",
        r"n:Pos -> Int  ⟹  n >= 0 && n != 0
        v:Int -> xs:ListN Nat v -> Int  ⟹  len xs = argument1 && all (\x -> x >= 0) xs
        xs:[a] -> ys:Like b xs -> Int  ⟹  len ys = len xs
        k:Int -> n:BNat (k * 2) -> Int  ⟹  n >= 0 && n <= k * 2
        {n:Count | not (Within 0 (n + 1) 9)} -> Int  ⟹  not (0 <= n + 1 && n + 1 < 9)
        Step  ⟹  v >= 0
        Odd -> Int  ⟹  v = 1
        Even -> Int  ⟹",
    );
}

#[test]
fn nesting() {
    check(
        "",
        r"m:Maybe [Nat] -> Int  ⟹  all (\x -> all (\x' -> x' >= 0) x) m
        p:(a::Nat, {b:Int | a < b}) -> Int  ⟹  let (a, b) = p in a >= 0 && a < b
        xs:[Int]<{\x y -> x <= y}> -> Int  ⟹  and [x <= y | x : rest <- tails xs, y <- rest]",
    );
}

#[test]
fn the_logic_has_its_own_precedence() {
    check(
        "",
        "{n:Int | n + 1 mod 2 = 0} -> Int  ⟹  (n + 1) mod 2 = 0
        {n:Int | not n > 0 && n < 9 || false} -> Int  ⟹  not (n > 0) && n < 9 || false
        {n:Int | n > 0 => n > 1 => n > 2} -> Int  ⟹  n > 0 => (n > 1 => n > 2)
        {n:Int | n = if n > 0 then 1 else 2 && true} -> Int  ⟹  n = (if n > 0 then 1 else 2) && true
        {n:Int | n > 0 => n > 1 <=> n > 2} -> Int  ⟹  no_Haskell_for_this_without_parentheses",
    );
}

#[test]
fn what_cannot_be_read_is_refused() {
    check(
        "{-@ measure size :: [a] -> Int @-}
{-@ measure depth @-}
{-@ type Loop = {v:Loop | true} @-}
{-@ predicate Twice X = Twice X && Twice X @-}
size = length
depth :: [a] -> Int
depth = length",
        "{v:[a] | depth v > 0} -> Int  ⟹  depth v > 0
        {v:[a] | size v > 0} -> Int  ⟹  no_Haskell_for_size
        {v:[a] | elems v = 0} -> Int  ⟹  no_Haskell_for_elems
        [Pos] -> Int  ⟹  no_Haskell_for_Pos
        {v:Int | v > later} -> later:Int -> Int  ⟹  no_Haskell_for_later
        (Int -> Nat) -> Int  ⟹  no_Haskell_for_a_refined_function
        Map Nat a -> Int  ⟹  no_Haskell_for_a_refinement_inside_Map
        forall <p :: Int -> Bool>. Int<p> -> Int  ⟹  no_Haskell_for_an_abstract_refinement
        {v:Int | depth (v + 1) > 0} -> Int  ⟹  no_Haskell_for_arithmetic_in_a_call
        {v:Int | v >} -> Int  ⟹  no_Haskell_for_this_refinement
        Loop -> Int  ⟹  no_Haskell_for_so_long_an_expansion
        {v:Int | Twice v} -> Int  ⟹  no_Haskell_for_so_long_an_expansion",
    );
    check("f :: Int -> Int", "Step  ⟹  no_Haskell_for_Step");
}

#[test]
fn only_instances_that_agree_with_the_logic_are_used() {
    let context = "data K = K Int Bool
instance Eq K where K a _ == K b _ = a == b
data Tree a = Leaf | Node !(Tree a) a [Tree a] deriving (Eq, Ord)
data R = R { low, high :: !Int, name :: String } deriving stock Eq
data Holder = Holder { held :: K } deriving Eq
data Infix = Int `Infix` K deriving Eq
newtype Via = Via Int deriving Eq via Parity
newtype Word = Word Int
key :: Int -> K
key = g
same :: a -> a
same = g
unsigned = g";
    let compare = |operator: &str, ty: &str, expected: &str| {
        let case = format!("x:{ty} -> {{y:{ty} | x {operator} y}} -> Int  ⟹  {expected}");
        check(context, &case);
    };
    for ty in ["Int", "Word8", "Char", "Double"] {
        compare("=", ty, "x = y");
        compare("<", ty, "x < y");
    }
    for ty in ["Bool", "String", "[(Int, Maybe Char)]", "Tree Int", "R"] {
        compare("/=", ty, "x /= y");
        compare("<=", ty, "no_Haskell_for_order_at_this_type");
    }
    for ty in "a,_,K,[K],Tree K,Tree a,Holder,Infix,Via,Word,[Double],Text,Set Int".split(',') {
        compare("=", ty, "no_Haskell_for_equality_at_this_type");
        compare("<", ty, "no_Haskell_for_order_at_this_type");
    }
    check(
        context,
        r"{r:R | low r + 1 < high r} -> Int  ⟹  low r + 1 < high r
        {p:(Int, K) | fst p > 0} -> Int  ⟹  fst p > 0
        {n:Int | unsigned n < n} -> Int  ⟹  unsigned n < n
        {t:Tree K | t != Leaf} -> Int  ⟹  t != Leaf
        {p:(Int, K) | snd p > 0} -> Int  ⟹  no_Haskell_for_order_at_this_type
        {n:Int | key n = key 0} -> Int  ⟹  no_Haskell_for_equality_at_this_type
        {k:K | same k = same k} -> Int  ⟹  no_Haskell_for_equality_at_this_type
        {h:Holder | held h = K 0 true} -> Int  ⟹  no_Haskell_for_equality_at_this_type
        {n:Int | unsigned n + 1 > n} -> Int  ⟹  no_Haskell_for_order_at_this_type
        n:Int -> {v:a | v > n} -> Int  ⟹  no_Haskell_for_order_at_this_type
        {v:a | v > 0.5} -> Int  ⟹  no_Haskell_for_order_at_this_type
        [a]<{\x y -> x <= y}> -> Int  ⟹  no_Haskell_for_order_at_this_type",
    );
    check(
        "instance {-# OVERLAPPING #-} Eq [Int] where _ == _ = True",
        "x:[Int] -> {y:[Int] | x = y} -> Int  ⟹  no_Haskell_for_equality_at_this_type",
    );
}

#[test]
fn numbers_never_wrap() {
    for (refinement, plain, expected) in [
        ("v >= -1", "Int", "(v0 >= (-1))"),
        (
            "v + 1 > 0",
            "Int",
            "(((toInteger v0) + (1 :: Integer)) > (0 :: Integer))",
        ),
        ("v < 256", "Word8", "((toInteger v0) < (256 :: Integer))"),
        (
            "v > -1",
            "Word",
            "((toInteger v0) > (negate (1 :: Integer)))",
        ),
        (
            "v / 2 > 1",
            "Double",
            "(if ((v0 - v0) == 0) then (((toRational v0) / (2 :: Rational)) > (1 :: Rational)) else False)",
        ),
    ] {
        let found = predicate(
            &format!("{{v:_ | {refinement}}} -> a"),
            &format!("{plain} -> a"),
        );
        assert_eq!(found, format!("\\v0 -> {expected}"));
    }
}

#[test]
fn where_an_annotation_counts() {
    let text = r#"{-@ M.early :: Nat -> Int @-}
module M where
{-@ a, (<+>) :: n:Nat -- why
 -> Int @-}
{-@ assume b :: Nat -> Int @-}
{-@
type One = {v:Int | v = 1}
c :: One
  -> Int
d :: Nat -> Int
@-}
{- {-@ no :: Nat -> Int @-} -}
-- {-@ no :: Nat -> Int @-}
text = "{-@ no :: Nat -> Int @-}"
outer = no 1
  where
    {-@ no :: Nat -> Int @-}
    no x = x
    {-@ no :: Even -> Int @-}
(early, a, b, c, d, no) = g
(<+>) = g
late n = n
  {-@ late :: Nat -> Int @-}
"#;
    for text in [text.to_owned(), text.replace('\n', "\r\n")] {
        let text = clean(Path::new("M.hs"), &text);
        let found = ["early", "a", "<+>", "b", "c", "d", "no", "late"];
        assert_eq!(
            found.map(|name| shown(assumptions(&text, name))),
            [
                "v >= 0", "n >= 0", "n >= 0", "v >= 0", "v = 1", "v >= 0", "", "n >= 0"
            ]
        );
    }
}

#[test]
fn methods() {
    let module = Module::parse(
        "instance C A where m _ n = n
instance C B where m _ n = n
instance C D where
  {-@ m :: _ -> LeInt 5 -> Int @-}
  m _ n = n
{-@ class C a where
      m :: a -> Nat -> Int @-}
{-@ instance C B where
      m :: B -> LeInt 9 -> Int @-}",
    );
    assert_eq!(
        [1, 2, 3].map(|line| shown(module.method(line, "m", &[]).unwrap().assumptions)),
        ["n >= 0", "n >= 0; n <= 9", "n <= 5; n >= 0"]
    );
}

#[test]
fn long_and_deep_text_is_refused() {
    for piece in ["(", "[", "{", "not ", "- ", "v + ", "v && ", "if ", "v:"] {
        let many = piece.repeat(20_000);
        for ty in [format!("{{v:Int | {many} v}}"), many] {
            assert_eq!(
                assumptions(&format!("{{-@ f :: {ty} -> Int @-}}\nf x = x"), "f")[0].arity,
                0
            );
        }
    }
}

/// Mostly balanced, since little else gets past the brackets.
fn annotation_text() -> impl Strategy<Value = String> {
    const WORDS: &str = r#"v n f A P N Nat Int Maybe _ 0 1.5 " ' é ⊕ : :: | -> => = < > + - / mod && <=> , ; . \ ( } not if then else len forall where type class"#;
    const FORMS: [&str; 10] = [
        "# #",
        "(#)",
        "[#]",
        "(#, #)",
        "{v:# | #}",
        "{v:Int | #}",
        "n:# -> #",
        "# < #",
        "# / #",
        "#\n#",
    ];
    let word = prop_oneof![
        20 => select(Vec::from_iter(WORDS.split(' '))).prop_map(str::to_owned),
        1 => any::<char>().prop_map(String::from),
    ];
    word.prop_recursive(5, 40, 2, |inner| {
        (select(&FORMS[..]), inner.clone(), inner).prop_map(|(form, first, second)| {
            form.replacen('#', &first, 1).replacen('#', &second, 1)
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        cases: 3000,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_annotation_is_accepted([a, b, c, d] in prop::array::uniform4(annotation_text())) {
        let text = format!(
            "f x = x\n{{-@ f :: {a} -> Int @-}}\n{{-@ type A N = {b} @-}}\n{{-@ predicate P N = {c} @-}}\n{{-@ {d} @-}}"
        );
        for found in Module::parse(&text).definition("f", &[]).iter().flat_map(|it| &it.assumptions) {
            prop_assert!(!found.predicate.contains('\n') && !found.condition.contains('\n'));
        }
    }
}
