//! Abstract types in programs of several modules.

use samewise_check::*;
use samewise_source::{File, InMemory, Layout, Tree};

use crate::{check_versions, describe, version, with_stack};

const PERCENT: &str = "module Percent (Percent, value, fromList) where
newtype Percent = Percent Int
value :: Percent -> Int
value (Percent n) = n
fromList :: Foldable t => t Int -> Percent
fromList = Percent . max 0 . min 100 . sum
";

const INTERNAL: &str = "module Percent.Internal where
newtype Percent = Percent Int
percent, raw :: Int -> Percent
percent = Percent . max 0 . min 100
raw = Percent
value :: Percent -> Int
value (Percent n) = n
";

/// What is found for `diff`, which imports these modules.
fn expect(imports: &[(&'static str, &str)], diff: &str, expected: &'static str) {
    let mut files = InMemory::from(imports);
    let [old, new] = ['+', '-'].map(|it| {
        Tree::new(&Layout::default()).version(&File::new("M.hs", version(diff, it)), &mut files)
    });
    with_stack(move || {
        let mut checker = Checker::default();
        for purpose in [Purpose::Report, Purpose::Editing] {
            let findings = check_versions(&mut checker, [old.clone(), new.clone()], purpose);
            assert_eq!(String::from_iter(findings.iter().map(describe)), expected);
        }
    });
}

#[test]
fn another_module_may_build_the_type() {
    let diff = " import Percent
 points :: Int -> Percent
 points n = fromList [n]
 rest :: Percent -> Int
-rest p = 100 - value p
+rest p = min 50 (100 - value p)";
    let expected = "rest differs: rest (points 0) | 100 | 50\n";
    expect(&[("Percent.hs", PERCENT)], diff, expected);
}

#[test]
fn a_changed_builder_is_not_held_against_other_functions() {
    let diff = " import Percent
 points :: Int -> Percent
-points n = fromList [n]
+points n = fromList [min 50 n]
 rest :: Percent -> Int
-rest p = 100 - value p
+rest p = abs (100 - value p)";
    let expected = "points differs: value (points 51) | 51 | 50\nrest tested\n";
    expect(&[("Percent.hs", PERCENT)], diff, expected);
}

const REST: &str = " import Percent
 rest, half :: Percent -> Int
-rest p = 100 - value p
+rest p = abs (100 - value p)
-half p = value p `div` 2
+half p = (value p + 1) `div` 2";

fn behind(exports: &str, expected: &'static str) {
    let facade = format!("module Percent ({exports}) where\nimport Percent.Internal\n");
    let imports = [("Percent.hs", &*facade), ("Percent/Internal.hs", INTERNAL)];
    expect(&imports, REST, expected);
}

#[test]
fn a_facade_hides_what_it_does_not_pass_on() {
    let expected = "rest tested\nhalf differs: half (percent 1) | 0 | 1\n";
    behind("Percent, percent, value", expected);
}

#[test]
fn a_facade_may_pass_the_constructors_on() {
    let expected = "rest differs: rest (Percent 101) | -1 | 1\n\
                    half differs: half (Percent 1) | 0 | 1\n";
    behind("Percent (..), value", expected);
}
