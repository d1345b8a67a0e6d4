use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::module::preamble;

const LEMMA: &str = "{-@ bad :: x:Int -> { false } @-}\nbad :: Int -> ()\n";

fn statement() -> String {
    format!(
        "{}\n\ndata List' a = Nil' | Cons' a (List' a)\n\n{{-@ reflect size' @-}}\n\
         size' :: List' a -> Int\nsize' xs = 0\n\ntheorem :: Int -> ()\n\n{MARKER}\n",
        preamble("Proof")
    )
}

fn admitted(proof: &str) -> Result<String, String> {
    match admit(&statement(), &format!("{MARKER}\n{proof}")) {
        Ok(it) => Ok(it.proof),
        Err(remarks) => Err(format!(
            "{}:{} {}",
            remarks[0].line - 1,
            remarks[0].column,
            remarks[0].message
        )),
    }
}

#[track_caller]
fn refused(proof: &str, words: &str) {
    let refusal = admitted(proof).expect_err(proof);
    assert!(refusal.contains(words), "{proof}\n{refusal}");
}

#[test]
fn an_ordinary_proof_is_admitted_as_it_is() {
    let proof = "\
theorem n = () ? lemma (Cons' n Nil') ? twice n

{-@ lemma :: { xs:List' a | size' xs >= 0 } -> { size' xs == size' xs } / [size' xs] @-}
lemma :: List' a -> ()
lemma Nil' = ()
lemma (Cons' _ rest)
  | not (size' rest < 1) = case rest of { Nil' -> (); Cons' y ys -> lemma ys }
  | otherwise = case rest of
      Cons' _ more -> if True then lemma more else ()
      _ -> ()

{-@ reflect twice @-}
twice :: Int -> Int
twice n = 2 * n
";
    assert_eq!(admitted(proof).unwrap().trim_end(), proof.trim_end());
}

#[test]
fn failure_is_no_proof() {
    for word in [
        "undefined",
        "error",
        "Prelude.undefined",
        "fix",
        "unsafeCoerce",
    ] {
        refused(
            &format!("theorem n =\n  {word}"),
            &format!("2:3 `{word}` is not allowed"),
        );
    }
    refused("theorem n = case n of { }", "`of`");
    refused("theorem n = case undefined of () -> ()", "`undefined`");
}

#[test]
fn unchecked_steps_are_refused() {
    refused("theorem n = n *** Admit", "`***`");
    refused("theorem n = () ? Admit", "`Admit`");
    refused("theorem n = () ? (n ==! 3)", "`==!`");
}

#[test]
fn nothing_is_taken_on_trust() {
    for (annotation, word) in [
        ("assume bad :: x:Int -> { false }", "assume"),
        ("assume reflect size' as bad", "assume reflect"),
        ("define size' x = 0", "define"),
        ("embed List' as Int", "embed"),
        ("invariant { v:List' a | false }", "invariant"),
        ("using Int as { v:Int | false }", "using"),
        ("measure bad :: Int -> Bool", "measure"),
        ("data List' a = Nil'", "data"),
        ("type Int = { v:Int | false }", "type"),
        ("lazy bad", "lazy"),
        ("ignore bad", "ignore"),
        ("fail theorem", "fail"),
        ("rewrite bad", "rewrite"),
        (
            "bad :: x:Int -> { true }\n    assume bad :: x:Int -> { false }",
            "assume",
        ),
        ("bad :: x:Int -> { true }; lazy bad", ";"),
    ] {
        refused(
            &format!("theorem n = bad n\n{{-@ {annotation} @-}}\nbad :: Int -> ()\nbad n = ()"),
            &format!("2:1 `{word}` is not allowed"),
        );
    }
    refused("import Bad_LHAssumptions\ntheorem n = ()", "`import`");
}

#[test]
fn no_option_can_be_set() {
    let options = "no-termination check-var=bad diff no-totality no-positivity-check \
        no-class-check skip-module compile-spec expect-any-error expect-error-containing=x";
    for option in options.split(' ') {
        refused(
            &format!("theorem n = ()\n{{-@ LIQUID \"--{option}\" @-}}"),
            "`LIQUID",
        );
    }
    refused(
        "{-# OPTIONS_GHC -haddock #-}\ntheorem n = ()",
        "`{-# OPTIONS_GHC",
    );
    refused("#if 0\ntheorem n = ()", "`#if 0`");
}

#[test]
fn the_statement_cannot_be_changed() {
    refused(
        "{-@ theorem :: { n:Int | false } -> () @-}\ntheorem n = ()",
        "stated by samewise",
    );
    refused(
        "theorem :: Int -> ()\ntheorem n = ()",
        "signature in the statement",
    );
    refused(
        "{-@ size' :: List' a -> { v:Int | false } @-}\ntheorem n = ()",
        "not a function of this proof",
    );
    refused("theorem n = ()\nsize' Nil' = 1", "belongs to the statement");
    refused("  -> ()\ntheorem n = ()", "`->`");
    refused("theorem n = ()\nx :: Int\nx == y = True", "`==`");
    refused("other :: ()\nother = ()", "must define `theorem`");
}

#[test]
fn recursion_that_has_gone_unchecked_is_refused() {
    refused("theorem n = let loop x = loop x in loop ()", "`let`");
    refused("theorem n = loop n\n  where loop x = loop x", "`where`");
    refused(
        "theorem n = () ? bad\n{-@ reflect bad @-}\nbad :: a\nbad = bad",
        "other recursion",
    );
    refused(
        &format!("theorem n = bad n\n{LEMMA}bad n = theorem n"),
        "other recursion",
    );
    refused("theorem n = bad n\nbad n = bad n", "needs a type signature");
    refused("theorem n = ()\ndata T = T (T -> ())", "`data`");
    refused("theorem n = (); bad = bad", "`;`");
    refused(
        "theorem n = case n of { _ -> ()\nbad = () }",
        "is not closed",
    );
}

#[test]
fn a_reflected_function_has_no_precondition() {
    let proof = "theorem n = ()\n{-@ reflect liar @-}\n{-@ liar :: { v:Int | false } -> Bool @-}\n\
        liar :: Int -> Bool\nliar n = not (liar n)";
    refused(proof, "one annotation");
}

#[test]
fn a_claim_is_about_a_finished_call() {
    refused(
        "theorem n = () ? bad\n{-@ bad :: { false } @-}\nbad :: Int -> ()\nbad n = ()",
        "same parameters",
    );
    refused(
        "theorem n = ()\n{-@ bad :: Int -> { v:Int | false } @-}\nbad :: Int -> Int\nbad n = n",
        "function to `()`",
    );
}

#[test]
fn faulty_models_of_the_prelude_are_out_of_reach() {
    refused("theorem n = () ? div 0 2", "`div`");
    refused(
        "theorem n = () ? f n\nf :: Int -> Int\nf 0 = mod 1 2\nf mod = 1",
        "`mod`",
    );
    refused("theorem n = () ? (1.0 + 2)", "`1.0`");
    refused(
        "theorem n = ()\nsame :: Eq a => a -> Bool\nsame x = x == x",
        "`Eq`",
    );
}

#[test]
fn a_comment_hides_nothing() {
    let proof = "theorem n = () -- {-@ lazy theorem @-} é\n{- {-@ lazy theorem @-}\n-}";
    assert_eq!(admitted(proof).unwrap().trim_end(), "theorem n = ()");
    refused("theorem n = () {- open", "`{- open`");
    refused("theorem n = ()\n{-@ lazy theorem -}", "ends with");
    refused("theorem n = () --> undefined", "`-->`");
}

#[test]
fn only_the_proof_is_read_however_it_was_saved() {
    let file =
        format!("\u{feff}{{-@ LIQUID \"--skip-module\" @-}}\r\n{MARKER} \r\n\r\ntheorem n = ()");
    let Admitted { proof, first_line } = admit(&statement(), &file).ok().unwrap();
    assert_eq!((proof.trim_end(), first_line), ("\ntheorem n = ()", 3));
    assert!(admit(&statement(), "theorem n = ()").is_err());
    refused(&"-- padding\n".repeat(30_000), "at most 256 KB");
}

const PIECES: [&str; 24] = [
    "theorem n = ()",
    "bad n = ()",
    "bad :: Int -> ()",
    "\n",
    "\n  ",
    " ",
    "{-@ ",
    " @-}",
    "{-",
    "-}",
    "--",
    "bad :: ",
    "{ false }",
    "lazy bad",
    "assume ",
    "undefined",
    "? ",
    "case n of ",
    "{",
    "}",
    ";",
    "\"",
    "'",
    "é",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_arrangement_gets_an_escape_through(pieces in prop::collection::vec(prop::sample::select(&PIECES[..]), 0..8)) {
        let proof = format!("theorem n = ()\n{}", pieces.concat());
        if let Ok(text) = admitted(&proof) {
            prop_assert!(!["{-@ lazy", "{-@ assume", "= undefined", "? undefined", "\"", "é"].iter().any(|it| text.contains(it)), "{text}");
        }
    }
}
