//! Certificates, and how Liquid Haskell is found and run.

use serde_json::{Value, json};

use crate::body::*;
use crate::support::liquid::Liquid;
use crate::support::project::Project;
use crate::support::run::{Output, Running};
use crate::{double, maths, steady};

const TREE: &str = "data Tree = Leaf | Node Tree Int Tree\nf :: Tree -> [Int]\n";
pub const FLATTEN: [&str; 2] = [
    "f Leaf = []\nf (Node l x r) = f l ++ x : f r\n",
    "f t = go t [] where\n  go Leaf k = k\n  go (Node l x r) k = go l (x : go r k)\n",
];

pub fn run(project: &Project, liquid: &Liquid, args: &[&str]) -> Output {
    let output = Running::start(&mut liquid.samewise(project, args)).finish();
    project.assert_no_scratch_left();
    output
}

/// Writes `pairs.jsonl`, from what both versions of `f` share and what each has besides.
pub fn write_pairs<'a>(project: &Project, pairs: impl Iterator<Item = [&'a str; 3]>) {
    let line = |[shared, old, new]: [&str; 3]| {
        let [old, new] = [old, new].map(|it| format!("{shared}\n{it}\n"));
        json!({"id": new, "entry": "f", "old": old, "new": new}).to_string() + "\n"
    };
    project.write("pairs.jsonl", String::from_iter(pairs.map(line)));
}

fn proof(liquid: &Liquid, flags: &[&str]) -> Value {
    let project = maths();
    project.write("Maths.hs", double(SAME));
    let args = [&["check", "--json", "--liquid"], flags].concat();
    let mut result = run(&project, liquid, &args).exits(0).json().remove(0);
    assert_eq!(result["verdict"], "proved");
    result["proof"].take()
}

#[track_caller]
fn assert_opinion(liquid: Liquid, standing: &str, words: &str) {
    let proof = proof(&liquid, &["--budget=1"]);
    assert_eq!(proof["liquid"], standing, "{proof}");
    assert!(proof["reason"].as_str().unwrap().contains(words), "{proof}");
}

#[test]
fn a_certificate_is_written_without_liquid_haskell() {
    let _steady = steady();
    let project = Project::committed(&[("M.hs", &format!("{TREE}{}", FLATTEN[0]))]);
    project.write("M.hs", format!("{TREE}{}", FLATTEN[1]));
    let result = project
        .run(&["check", "--json", "--emit-proof", "out"])
        .exits(0)
        .json()
        .remove(0);
    let file = result["proof"]["file"].as_str().unwrap();
    let name = file.trim_start_matches("out/").trim_end_matches(".hs");
    assert_eq!(result["proof"].get("liquid"), None);
    insta::assert_snapshot!(project.read(file).replace(name, "F_ID"));
}

#[test]
fn its_answer_stands_beside_the_verdict() {
    assert_opinion(Liquid::GULLIBLE, "accepted", "checked 1 constraint");
    assert_opinion(
        Liquid::Playing("play unsafe"),
        "rejected",
        "could not follow",
    );
    assert_opinion(
        Liquid::Playing("play ill-typed"),
        "rejected",
        "could not read",
    );
    assert_opinion(
        Liquid::Playing("play empty"),
        "unsupported",
        "checked no constraint",
    );
    assert_opinion(
        Liquid::Playing("exit 0"),
        "unsupported",
        "checked no constraint",
    );
    assert_opinion(
        Liquid::Playing("play crash"),
        "unsupported",
        "crashed: PANIC",
    );
    assert_opinion(Liquid::Playing("kill -SEGV $$"), "unsupported", "crashed");
}

#[test]
fn a_time_out_is_reported_as_one() {
    assert_opinion(
        Liquid::Playing("sleep 600"),
        "unsupported",
        "timed out after 10s",
    );
}

#[test]
fn one_that_passes_a_false_lemma_is_not_used() {
    let liar = Liquid::Script("play safe");
    let shown = run(&Project::plain(), &liar, &["doctor"]).exits(0).stdout;
    assert!(
        shown.contains("limited  liquid") && shown.contains("did not find a false lemma unsafe"),
        "{shown}"
    );
    assert_opinion(liar, "unsupported", "did not find a false lemma unsafe");
    assert_opinion(
        Liquid::Script("play unsafe"),
        "unsupported",
        "did not pass a true lemma",
    );
}

#[test]
fn doctor_finds_the_program_on_path_or_says_how_to_get_it() {
    let project = Project::plain();
    let path = project.path_with_only(&["ghc", "gcc", "grep", "sed", "head", "tail", "cut"]);
    let health = || {
        let mut doctor = Liquid::GULLIBLE.samewise(&project, &["doctor", "--json"]);
        doctor
            .env_remove("SAMEWISE_LIQUID")
            .env("GHC_ENVIRONMENT", "-")
            .env("PATH", &path);
        let found = Running::start(doctor.env("HOME", project.outside("home")))
            .finish()
            .json();
        let own = found
            .into_iter()
            .find(|it| it["subject"] == "liquid")
            .unwrap();
        format!("{} {}", own["health"], own["detail"])
    };
    assert!(health().starts_with(r#""limited" "Liquid Haskell was not found. Run `cabal"#));
    std::fs::copy(project.outside("liquid"), path.join("liquid")).unwrap();
    assert!(health().ends_with("/liquid passed a true lemma and failed a false one\""));
}

#[test]
fn it_runs_confined_and_without_the_users_options() {
    let project = maths();
    project.write("Maths.hs", double(SAME));
    let liquid = Liquid::Playing(
        "touch \"$(dirname \"$0\")/escaped\" 2>/dev/null\n\
         [ -z \"$LIQUIDHASKELL_OPTS$SECRET\" ] && [ \"$(ls -A)\" = \"$(basename \"$1\")\" ] && play safe",
    );
    let mut check = liquid.samewise(&project, &["check", "--liquid"]);
    check
        .env("LIQUIDHASKELL_OPTS", "--no-termination")
        .env("SECRET", "1");
    let shown = Running::start(&mut check).finish().exits(0).stdout;
    assert!(shown.contains("Second opinion (accepted)"), "{shown}");
    assert!(!project.outside("escaped").exists());
}

#[test]
fn what_cannot_be_certified_says_why() {
    let project = Project::plain();
    let cases = [
        (
            [
                "f :: IO ()",
                "f = getLine >>= putStrLn",
                "f = do { x <- getLine; putStrLn x }",
            ],
            "is an action",
        ),
        (
            ["f :: Int -> [Int]", "f n = n : f n", "f n = id n : f n"],
            "that `f` always ends",
        ),
        (
            [
                "data R = R [R]\nf :: R -> Int",
                "f (R x) = sum (map f x)",
                "f (R x) = sum (f <$> x)",
            ],
            "nested",
        ),
        (
            [
                "import Data.Bits\nf :: Int -> Int",
                "f n = mod n 4",
                "f n = n .&. 3",
            ],
            "only Liquid Haskell's rules",
        ),
    ];
    write_pairs(&project, cases.iter().map(|it| it.0));
    let results = run(
        &project,
        &Liquid::GULLIBLE,
        &["batch", "pairs.jsonl", "--liquid"],
    )
    .json();
    assert_eq!(results.len(), cases.len());
    for (result, (_, words)) in results.iter().zip(cases) {
        assert_eq!(result["proof"]["liquid"], "unsupported", "{result}");
        assert!(
            result["proof"]["reason"].as_str().unwrap().contains(words),
            "{result}"
        );
    }
}

#[test]
fn a_project_that_uses_the_plugin_is_checked_without_it() {
    let with_plugin = |body| {
        format!(
            "{{-# OPTIONS_GHC -fplugin=LiquidHaskell #-}}\n{}",
            double(body)
        )
    };
    let output = crate::cli_diff::diff(&with_plugin(ORIGINAL), &with_plugin(SLIP), &["--json"]);
    assert_eq!(output.exits(1).verdicts(), ["New.hs double differs"]);
}

/// One for each kind of code or step that a certificate has to express.
const CERTIFIED: [[&str; 3]; 12] = [
    [TREE, FLATTEN[0], FLATTEN[1]],
    [
        "f :: Int -> Int",
        "f = max 0 . min 9",
        "f n | n < 0 = 0 | n > 9 = 9 | otherwise = n",
    ],
    [
        "f :: Integer -> Integer",
        "f n = n `div` (-2)",
        "f n = negate n `div` 2",
    ],
    [
        "f :: Integer -> Integer",
        "f n = n `quot` 3 * 3",
        "f n = n - n `rem` 3",
    ],
    [
        "f :: Integer -> Bool",
        "f n = n > 2 * 10000000000000000000",
        "f n = n >= 20000000000000000001",
    ],
    [
        "f :: (a -> Bool) -> (b -> a) -> [b] -> [a]",
        "f p g = filter p . map g",
        "f p g = map g . filter (p . g)",
    ],
    [
        "f :: Ord a => a -> a -> Bool",
        "f a b = a < b || a == b",
        "f a b = not (b < a)",
    ],
    [
        "f :: Int -> a -> [a]",
        "f = replicate",
        "f n x = if n < 1 then [] else x : f (n - 1) x",
    ],
    ["f :: [a] -> Bool", "f xs = length xs == 0", "f = null"],
    [
        "f :: Double -> Maybe Double -> Double",
        "f x = maybe x (+ x)",
        "f x (Just y) = y + x\nf x _ = x",
    ],
    [
        "-- samewise: assume n >= 0\nf :: Int -> Int",
        "f n = n `div` 2",
        "f n = n `quot` 2",
    ],
    [
        "data N = Z | S N deriving Eq\nf :: N -> [N] -> Bool",
        "f = elem",
        "f _ [] = False\nf n (x : xs) = n == x || f n xs",
    ],
];

#[test]
#[ignore = "needs Liquid Haskell"]
fn the_real_program_accepts_certificates() {
    let project = Project::plain();
    write_pairs(&project, CERTIFIED.into_iter());
    let results = run(
        &project,
        &Liquid::Real,
        &["batch", "pairs.jsonl", "--liquid"],
    )
    .json();
    let refused = results
        .iter()
        .filter(|it| it["proof"]["liquid"] != "accepted");
    assert_eq!(Vec::from_iter(refused), [&Value::Null; 0]);
    assert_eq!(results.len(), CERTIFIED.len());
}
