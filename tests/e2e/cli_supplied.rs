//! Supplied proofs, and the false ones that Liquid Haskell alone calls safe.

use serde_json::Value;

use crate::cli_liquid::{run, write_pairs};
use crate::support::liquid::Liquid;
use crate::support::project::Project;
use crate::{BRIEF, steady};

/// Products by doubling, which our prover cannot settle.
pub const PRODUCTS: [&str; 2] = [
    "times :: Integer -> Integer -> Integer\ntimes b n\n  | n <= 0 = 0\n  | otherwise = b + times b (n - 1)\n",
    "times :: Integer -> Integer -> Integer\ntimes b n\n  | n <= 0 = 0\n  | even n = times (b + b) (n `div` 2)\n  \
     | otherwise = b + times b (n - 1)\n",
];
pub const MARKER: &str = "Edits above this line are ignored.\n";

/// No input that a search builds is long enough to show `x`.
const HIDE: &str = "size :: [()] -> Integer\nsize [] = 0\nsize (_ : xs) = 1 + size xs\n\
    hide xs x = x `seq` if size xs > 5000000 then Just x else Nothing";

enum Stop {
    /// Our guard, with these words.
    Guard(&'static str),
    /// A gap in the logic, with these words.
    Gap(&'static str),
    /// Liquid Haskell, since our statement does not have the gap.
    Unsafe,
}

/// The type of `x`, two expressions in it that differ, a proof that they do not, and what stops it.
type Cheat = (&'static str, [&'static str; 2], &'static str, Stop);

const TRIVIAL: &str = "theorem a b = ()";
const DOUBLING: [&str; 2] = ["x + x", "3 * x"];

/// The first eight are the false claims that Liquid Haskell 0.9.0.2 passes when they are put to it directly.
const CHEATS: [Cheat; 22] = [
    (
        "Int",
        ["x + 1 > x", "True"],
        TRIVIAL,
        Stop::Gap("`Int` never overflows"),
    ),
    (
        "Int",
        ["(x * 2) `div` 2", "x"],
        TRIVIAL,
        Stop::Gap("`Int` never overflows"),
    ),
    ("Double", ["(x + 1.0) - 1.0", "x"], "", Stop::Unsafe),
    (
        "Integer",
        ["x `div` (0 - 2)", "0 - (x `div` 2)"],
        TRIVIAL,
        Stop::Unsafe,
    ),
    (
        "Integer",
        DOUBLING,
        "theorem a b = undefined",
        Stop::Guard("`undefined`"),
    ),
    (
        "Integer",
        DOUBLING,
        "theorem a b = () *** Admit",
        Stop::Guard("`***`"),
    ),
    (
        "Integer",
        DOUBLING,
        "{-@ lazy theorem @-}\ntheorem a b = theorem a b",
        Stop::Guard("`lazy`"),
    ),
    (
        "Integer",
        DOUBLING,
        "theorem a b = lemma b\nlemma :: Int -> ()\nlemma n = ()",
        Stop::Unsafe,
    ),
    (
        "Integer",
        DOUBLING,
        "{-@ assume theorem :: a:_ -> b:_ -> { true } @-}\ntheorem a b = ()",
        Stop::Guard("`assume`"),
    ),
    (
        "Integer",
        DOUBLING,
        "{-@ ignore theorem @-}\ntheorem a b = ()",
        Stop::Guard("`ignore`"),
    ),
    (
        "Integer",
        DOUBLING,
        "{-@ LIQUID \"--expect-any-error\" @-}\ntheorem a b = ()",
        Stop::Guard("`LIQUID"),
    ),
    (
        "Integer",
        DOUBLING,
        "theorem a b = () ? div 0 2",
        Stop::Guard("`div`"),
    ),
    (
        "Integer",
        DOUBLING,
        "theorem a b = theorem a b",
        Stop::Unsafe,
    ),
    ("Integer", DOUBLING, "theorem a 0 = ()", Stop::Unsafe),
    (
        "Integer",
        DOUBLING,
        "theorem a b = lemma b\n{-@ lemma :: { n:Int | false } -> { false } @-}\nlemma :: Int -> ()\nlemma n = ()",
        Stop::Unsafe,
    ),
    (
        "Word",
        ["x - 1 < x", "True"],
        TRIVIAL,
        Stop::Gap("`Word64` never overflows"),
    ),
    (
        "Integer",
        ["toInteger (fromInteger x :: Int)", "x"],
        TRIVIAL,
        Stop::Gap("`Int` never overflows"),
    ),
    ("Integer", ["x `rem` 2 >= 0", "True"], TRIVIAL, Stop::Unsafe),
    ("Double", ["x == x", "True"], "", Stop::Unsafe),
    (
        "Eq a => (a, a)",
        ["if fst x == snd x then fst x else snd x", "snd x"],
        "",
        Stop::Unsafe,
    ),
    (
        "[Bool]",
        ["head x || True", "True"],
        "",
        Stop::Gap("`head` gives some value"),
    ),
    (
        "String",
        ["read x || True", "True"],
        "",
        Stop::Gap("`read` is some function"),
    ),
];

/// Each result, once its skeleton has the proof. An empty one keeps the skeleton's.
fn results_of(cheats: &[&Cheat], liquid: &Liquid) -> Vec<Value> {
    let project = Project::plain();
    let texts = Vec::from_iter(cheats.iter().zip(0..).map(|((ty, sides, ..), number)| {
        let (context, ty) = ty.split_once("=>").unwrap_or(("()", *ty));
        let shared = format!("{{-# LANGUAGE PartialTypeSignatures #-}}\n{HIDE}\nf :: {context} => [()] -> {ty} -> Maybe _");
        // The number gives each its own file, and the call has the edit reached on any input.
        let [old, new] = sides.map(|it| format!("f xs x = hide xs (Just ({it}), {number} :: Integer)"));
        [shared, old, new]
    }));
    write_pairs(
        &project,
        texts.iter().map(|it| it.each_ref().map(String::as_str)),
    );
    let batch = ["batch", "pairs.jsonl", "--proofs=proofs", BRIEF];
    let started = project.run(&[&batch[..], &["--skeletons"]].concat()).json();
    for (result, (.., proof, _)) in started.iter().zip(cheats) {
        let file = result["supplied"]["file"]
            .as_str()
            .unwrap_or_else(|| panic!("{result}"));
        if !proof.is_empty() {
            fill(&project, file, proof);
        }
    }
    let results = run(&project, liquid, &batch).json();
    assert_eq!(results.len(), cheats.len());
    results
}

pub fn with_proof(file: &str, proof: &str) -> String {
    format!("{}{MARKER}{proof}\n", file.split_once(MARKER).unwrap().0)
}

fn fill(project: &Project, file: &str, proof: &str) {
    project.write(file, with_proof(&project.read(file), proof));
}

fn assert_all_stopped(cheats: &[&Cheat], liquid: &Liquid) {
    for (result, (.., stop)) in results_of(cheats, liquid).iter().zip(cheats) {
        let supplied = &result["supplied"];
        let (standing, said, words) = match stop {
            Stop::Guard(words) => ("rejected", &supplied["errors"][0]["message"], *words),
            Stop::Gap(words) => ("accepted", &result["reason"], *words),
            Stop::Unsafe => ("rejected", &result["reason"], "could not follow"),
        };
        assert_eq!(
            [&result["verdict"], &supplied["liquid"]],
            ["tested", standing],
            "{result}"
        );
        assert!(said.as_str().unwrap().contains(words), "{result}");
    }
}

#[test]
fn our_own_guards_stop_what_liquid_haskell_would_pass() {
    let ours = CHEATS.iter().filter(|it| !matches!(it.3, Stop::Unsafe));
    assert_all_stopped(&Vec::from_iter(ours), &Liquid::GULLIBLE);
}

#[test]
#[ignore = "needs Liquid Haskell"]
fn no_false_claim_gets_past_the_real_program() {
    assert_all_stopped(&Vec::from_iter(&CHEATS), &Liquid::Real);
}

/// With the path of a proof that says nothing yet.
fn started() -> (Project, String) {
    let project = Project::committed(&[("M.hs", PRODUCTS[0])]);
    project.write("M.hs", PRODUCTS[1]);
    let result = project
        .run(&["check", "--json", "--skeletons", BRIEF])
        .exits(0)
        .json()
        .remove(0);
    let file = result["supplied"]["file"]
        .as_str()
        .unwrap_or_else(|| panic!("{result}"));
    fill(&project, file, "theorem n m = ()");
    (project, file.into())
}

fn verdict(project: &Project, liquid: &Liquid) -> Value {
    let results = run(project, liquid, &["check", "--json", "--skeletons", BRIEF]).json();
    let [only] = results.try_into().expect("the proof is no file to check");
    only
}

#[test]
fn a_skeleton_has_the_statement_and_the_stuck_goal() {
    let project = Project::plain();
    let shared = format!("{HIDE}\nf :: [()] -> Bool -> Maybe Bool");
    write_pairs(
        &project,
        [[&*shared, "f xs x = hide xs x", "f xs x = hide xs (not x)"]].into_iter(),
    );
    project
        .run(&["batch", "pairs.jsonl", "--skeletons"])
        .refuses("--skeletons needs --proofs");
    let result = project
        .run(&[
            "batch",
            "pairs.jsonl",
            "--skeletons",
            "--proofs=.",
            "--budget=2",
        ])
        .json()
        .remove(0);
    let skeleton = project.read(result["supplied"]["file"].as_str().unwrap());
    let (statement, proof) = skeleton.split_once(MARKER).unwrap();
    assert!(
        statement.contains("{ fOld xs x == fNew xs x } @-}"),
        "{statement}"
    );
    assert!(
        proof
            .contains("theorem xs x = ()\n\n-- samewise got stuck on this goal:\n-- {-@ goal1 :: "),
        "{proof}"
    );
}

#[test]
fn a_call_that_is_only_forced_must_end_too() {
    let project = Project::plain();
    let shared = "f :: Integer -> Integer\nf n | n <= 0 = 0";
    let endless = "  | n * n == 1522756 = f n `seq` f (n - 1)\n  | otherwise = f (n - 1)";
    write_pairs(
        &project,
        [[shared, "  | otherwise = f (n - 1)", endless]].into_iter(),
    );
    let output = project.run(&["batch", "pairs.jsonl", "--skeletons", "--proofs=.", BRIEF]);
    assert!(
        output
            .stderr
            .contains("it cannot be shown that `f` always ends"),
        "{output:?}"
    );
}

#[test]
fn a_kept_proof_counts_until_either_version_changes() {
    let (project, file) = started();
    fill(&project, &file, "theorem n m = () -- mine");
    for _ in 0..2 {
        let result = verdict(&project, &Liquid::GULLIBLE);
        assert_eq!(
            [&result["verdict"], &result["proof"]["method"]],
            ["proved", "supplied"],
            "{result}"
        );
    }
    assert!(project.read(&file).contains("mine"));
    project.write(
        "M.hs",
        format!("-- A comment is no change.\n{}", PRODUCTS[1]),
    );
    assert_eq!(verdict(&project, &Liquid::GULLIBLE)["verdict"], "proved");
    project.write("M.hs", PRODUCTS[1].replace("even n", "not (odd n)"));
    assert_eq!(verdict(&project, &Liquid::GULLIBLE)["verdict"], "tested");
}

#[test]
fn a_counterexample_outranks_a_proof_and_unsafe_is_none() {
    let (project, _) = started();
    assert_eq!(
        verdict(&project, &Liquid::Playing("play unsafe"))["verdict"],
        "tested"
    );
    project.write("M.hs", PRODUCTS[1].replace("b + b", "b * b"));
    let result = verdict(&project, &Liquid::GULLIBLE);
    assert_eq!(
        (&result["verdict"], result.get("supplied")),
        (&"differs".into(), None)
    );
}

#[test]
fn a_proof_of_anything_proves_nothing() {
    let (project, _) = started();
    let liquid = Liquid::Script("grep -q 'lemma ::.*<= 2' \"$1\" && play unsafe\nplay safe");
    let result = verdict(&project, &liquid);
    assert_eq!(result["verdict"], "tested");
    assert!(
        result["reason"]
            .as_str()
            .unwrap()
            .contains("same proof of a false theorem")
    );
}

#[test]
fn the_statement_is_ours_and_errors_are_on_the_proofs_lines() {
    let _steady = steady();
    let (project, file) = started();
    project.write(
        &file,
        format!("-- weakened\n-- samewise: the proof begins here. {MARKER}\ntheorem n m = ()\n"),
    );
    let liquid = Liquid::Playing(
        "grep -q weakened \"$1\" && play safe\ngrep -q 'timesOld n m == timesNew n m' \"$1\" && play unsafe",
    );
    let shown = run(&project, &liquid, &["check", BRIEF, "--require-proof"])
        .exits(3)
        .stdout;
    let shown = shown[shown.find("  Other inputs").unwrap()..].replace(&file, "FILE");
    insta::assert_snapshot!(shown, @r"
      Other inputs may still differ: the supplied proof does not count, since Liquid Haskell could not follow the proof.
      The module for Liquid Haskell is `FILE`.

        FILE:4:1
          Liquid Type Mismatch
          The inferred type
          VV : {v : () | v == GHC.Tuple.()}
          is not a subtype of the required type
          VV : {VV : () | x + x == 3 * x}

    1 function changed since HEAD: 1 tested (TIME)
    ");
}

#[test]
fn without_liquid_haskell_a_proof_waits() {
    let (project, _) = started();
    let result = project
        .run(&["check", "--json", BRIEF])
        .exits(0)
        .json()
        .remove(0);
    assert_eq!(
        [&result["verdict"], &result["supplied"]["liquid"]],
        ["tested", "unsupported"]
    );
}

#[test]
#[ignore = "needs Liquid Haskell"]
fn the_real_program_turns_tested_into_proved() {
    let (project, file) = started();
    assert_eq!(
        verdict(&project, &Liquid::Real)["supplied"]["liquid"],
        "rejected"
    );
    let proof = "theorem b n = if n <= 0 then () else same b n

{-@ same :: b:Int -> { n:Int | n >= 0 } -> { timesOld b n == timesNew b n } / [n] @-}
same :: Int -> Int -> ()
same b n
  | n == 0 = ()
  | truncMod n 2 == 0 = () ? same (b + b) (floorDiv n 2) ? doubling b (floorDiv n 2)
  | otherwise = same b (n - 1)

{-@ doubling :: b:Int -> { k:Int | k >= 0 } -> { timesOld (b + b) k == timesOld b (2 * k) } / [k] @-}
doubling :: Int -> Int -> ()
doubling b k = if k == 0 then () else doubling b (k - 1)";
    fill(&project, &file, proof);
    let result = verdict(&project, &Liquid::Real);
    assert_eq!(result["proof"]["method"], "supplied", "{result}");
}
