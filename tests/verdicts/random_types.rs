//! For types of any make-up, equal functions agree, and unequal ones give a call that replays.

use fastrand::Rng;
use samewise_check::{Change, Purpose, Verdict};

use crate::{check, oracle, with_checker};

const PRELUDE: &str = "module M where
import qualified Data.ByteString as B
import Data.Int
import Data.List.NonEmpty (NonEmpty)
import qualified Data.Map as Map
import Data.Sequence (Seq)
import Data.Set (Set)
import Data.Text (Text)
import Data.Word
data Tree a = Leaf | Tree a :^: a | Fork [Tree a]
data Record a b = Record { first :: !a, second :: b } deriving Show
newtype Wrapped a = Wrapped a
";

/// Every type that this gives has at least two values.
fn random_type(random: &mut Rng, depth: u32) -> String {
    const KEYS: [&str; 9] = [
        "Int",
        "Integer",
        "Char",
        "Bool",
        "Word8",
        "Int16",
        "Text",
        "B.ByteString",
        "Rational",
    ];
    let key = random.choice(KEYS).unwrap();
    if depth == 0 {
        return random
            .choice([key, key, key, "Double", "Float"])
            .unwrap()
            .into();
    }
    let [a, b] = [depth - 1, random.u32(..depth)].map(|depth| random_type(random, depth));
    let types = [
        format!("[{a}]"),
        format!("({a}, {b})"),
        format!("(Maybe {a})"),
        format!("(Either {a} {b})"),
        format!("(NonEmpty {a})"),
        format!("(Tree {a})"),
        format!("(Record {a} {b})"),
        format!("(Wrapped {a})"),
        format!("(Map.Map {key} {a})"),
        format!("(Set {key}, Seq {a})"),
        format!("({b} -> {a})"),
    ];
    random.choice(types).unwrap()
}

#[test]
fn any_type_can_be_generated_compared_and_printed() {
    with_checker(|checker| {
        for seed in 0..24 {
            let ty = random_type(&mut Rng::with_seed(seed), 1 + seed as u32 % 3);
            let module = |same: &str, other: &str| {
                format!(
                    "{PRELUDE}same, other :: {ty} -> {ty} -> {ty}\n\
                     same x y = {same}\nother x y = {other}\n"
                )
            };
            // The prover knows nothing of `read`, so the whole search has to run.
            let versions = [
                module("x", "x"),
                module("if read \"True\" then x else y", "y"),
            ];
            let findings = check(checker, &versions, Purpose::Report);
            let verdicts = findings.iter().map(|finding| match &finding.change {
                Change::Checked(checked) => &checked.verdict,
                other => panic!("{other:?}"),
            });
            let verdicts: Vec<_> = verdicts.collect();
            let is_right = matches!(verdicts[..], [Verdict::Tested(_), Verdict::Differs(_)]);
            assert!(is_right, "for {ty}: {verdicts:?}");
            oracle::confirm(&versions, &findings[1]);
        }
    });
}
