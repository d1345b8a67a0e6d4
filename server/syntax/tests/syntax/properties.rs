use std::path::Path;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use samewise_syntax::{Module, clean, header, slice};

const SAMPLE: &str = r#"{-# LANGUAGE RecordWildCards #-}
module M (f, (⊕)) where
import Data.List (sort)
infixl 5 ⊕
data R = R {é :: Int}
-- samewise: assume é > n
f :: R -> Int -> String
f R {..} n = "λ\
  \" ++ ['"'] {- a {- b -} -}
{-# INLINE f #-}
(a ⊕ b) c = a where k = 1
(x, y) = (1, 2)
class C a where
  m :: a
  m = m
instance C Int where
  -- samewise: assume x
  m = \(x:_) -> x
"#;

const FRAGMENTS: [&str; 26] = [
    "\n", "\n  ", "\t", " ", "(", ")", "{", "}", "{-", "-}", "{-#", "#-}", "\"", "'", "\\", "`",
    ";", "=", "::", "f", "é", "⊕", "A.", "where", "\n#if", "--",
];

/// The sample with a few stretches overwritten, and perhaps cut short.
fn damaged() -> impl Strategy<Value = String> {
    let insertion = prop_oneof![
        3 => select(&FRAGMENTS[..]).prop_map(str::to_owned),
        1 => any::<char>().prop_map(String::from),
    ];
    let edits = prop::collection::vec((any::<Index>(), 0..4_usize, insertion), 0..6);
    (edits, 0..SAMPLE.len() * 2).prop_map(|(edits, length)| {
        let mut text: Vec<_> = SAMPLE.chars().collect();
        for (at, removed, insertion) in edits {
            let at = at.index(text.len());
            text.splice(at..text.len().min(at + removed), insertion.chars());
        }
        text.into_iter().take(length).collect()
    })
}

fn any_text() -> impl Strategy<Value = String> {
    prop_oneof![
        3 => damaged(),
        1 => prop::collection::vec(select(&FRAGMENTS[..]), 0..30).prop_map(|parts| parts.concat()),
        1 => prop::collection::vec(any::<char>(), 0..40).prop_map(String::from_iter),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn reparsing_is_parsing(old in damaged(), new in damaged()) {
        prop_assert_eq!(Module::parse(&old).reparse(&new), Module::parse(&new));
    }

    #[test]
    fn any_text_is_accepted(text in any_text(), line in 0..22_usize, column in 0..6_usize) {
        let line_count = |text: &str| text.split('\n').count();
        prop_assert_eq!(line_count(&clean(Path::new("A.lhs"), &text)), line_count(&text));
        header(&text);
        let module = Module::parse(&text);
        slice(&Module::parse(SAMPLE), &module, "S");
        for name in ["f", "⊕", "x", "m", "é"] {
            for found in module.definition(name, &[]).into_iter().chain(module.method(line, name, &[])) {
                let line = text.split('\n').nth(found.place.line - 1).unwrap();
                prop_assert_eq!(&line[found.place.start..found.place.end], name);
            }
        }
        if let Some(salvage) = module.set_aside(&[(line, column)]) {
            prop_assert_eq!(line_count(&salvage.text), line_count(&text));
        }
    }
}
