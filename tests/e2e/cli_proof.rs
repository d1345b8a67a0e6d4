//! The `proved` verdict, and what is left of it without z3.

use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde_json::json;

use crate::body::*;
use crate::cli_diff::diff;
use crate::support::project::{Project, which};
use crate::support::run::Running;
use crate::{BRIEF, double, steady};

#[test]
fn proved_passes_even_if_proof_is_required() {
    let _steady = steady();
    let (old, new) = (double(ORIGINAL), double(SAME));
    insta::assert_snapshot!(diff(&old, &new, &["--require-proof"]).exits(0).stdout, @r"
    proved     double  New.hs:3
      The two versions agree on every finite, fully defined input.

        method   arithmetic

    1 function changed: 1 proved (TIME)
    ");
    insta::assert_snapshot!(diff(&old, &new, &["--json"]).exits(0).stdout, @r#"{"function":"double","file":"New.hs","line":3,"verdict":"proved","ms":0,"proof":{"method":"arithmetic","lemmas":[],"assumes":[]}}"#);
}

#[test]
fn a_proof_lists_the_laws_that_it_assumed() {
    let twice = |body| format!("twice :: Monad m => m a -> m (a, a)\ntwice m = {body}\n");
    let old = twice("m >>= \\a -> m >>= \\b -> return (a, b)");
    let new = twice("(,) <$> m <*> m");
    let laws = "Functor, Applicative and Monad laws for m";
    let result = diff(&old, &new, &["--json"]).exits(0).json().remove(0);
    assert_eq!(result["proof"]["assumes"], json!([laws]));
    let shown = diff(&old, &new, &[]).stdout;
    assert!(shown.contains(&format!("assumes  {laws}")), "{shown}");
}

#[test]
fn a_proof_lists_its_lemmas() {
    let _steady = steady();
    let flatten =
        |body| format!("data Tree = Leaf | Node Tree Int Tree\nflatten :: Tree -> [Int]\n{body}\n");
    let old = flatten("flatten Leaf = []\nflatten (Node l x r) = flatten l ++ x : flatten r");
    let new = flatten(
        "flatten t = go t [] where\n  go Leaf k = k\n  go (Node l x r) k = go l (x : go r k)",
    );
    insta::assert_snapshot!(diff(&old, &new, &[]).exits(0).stdout, @r"
    proved     flatten  New.hs:2
      The two versions agree on every finite, fully defined input.

        method   induction
        lemma    go x xs ++ ys == go x (xs ++ ys)  -- by induction on x
        lemma    Old.flatten x ++ xs == go x xs  -- by induction on x
        lemma    go x [] == Old.flatten x  -- by induction on x

    1 function changed: 1 proved (TIME)
    ");
}

#[test]
fn io_is_proved_without_being_run() {
    let echo = |body| format!("echo :: IO ()\necho = {body}\n");
    let old = echo("do { line <- getLine; putStrLn (reverse line) }");
    let new = echo("putStrLn . reverse =<< getLine");
    let output = diff(&old, &new, &["--json", "--require-proof"]).exits(0);
    assert_eq!(output.verdicts(), ["New.hs echo proved"]);
}

fn path_without_z3(project: &Project) -> PathBuf {
    // GHC's launcher and its linker need programs of their own.
    let beside_ghc = std::fs::read_dir(which("ghc").parent().unwrap()).unwrap();
    let path = project.path_with_only(&[]);
    for program in beside_ghc.flatten().filter(|it| it.file_name() != "z3") {
        std::os::unix::fs::symlink(program.path(), path.join(program.file_name())).unwrap();
    }
    path
}

#[test]
fn without_z3_only_arithmetic_goes_unproved() {
    let project = Project::plain();
    let module = |body, same| format!("{}\nsame :: Bool -> Bool\nsame b = {same}\n", double(body));
    project.write("Old.hs", module(ORIGINAL, "b"));
    project.write("New.hs", module(SAME, "not (not b)"));
    let path = path_without_z3(&project);
    let run = |args: &[&str]| Running::start(project.samewise(args).env("PATH", &path)).finish();
    let output = run(&["diff", "Old.hs", "New.hs", "--json", BRIEF]).exits(0);
    assert_eq!(
        output.verdicts(),
        ["New.hs double tested", "New.hs same proved"]
    );

    let z3 = |results: Vec<serde_json::Value>| results.into_iter().find(|it| it["subject"] == "z3");
    let missing = z3(run(&["doctor", "--json"]).exits(0).json()).unwrap();
    assert_eq!(missing["health"], "limited");
    let found = z3(project.run(&["doctor", "--json"]).exits(0).json()).unwrap();
    assert_eq!(found["health"], "good");
}

#[test]
fn a_broken_z3_gives_no_verdict_and_holds_nothing_up() {
    let project = Project::plain();
    let module = |body| format!("module M where\nf :: Int -> Bool\nf n = {body}\n");
    project.write(
        "Old.hs",
        module("n * 7919 `mod` 1000003 == 5 && n `mod` 10007 == 3"),
    );
    project.write("New.hs", module("n /= n"));
    let path = path_without_z3(&project);
    let lies = "while read -r _; do echo sat; echo end-of-answer; done";
    for script in ["exit 1", "exec sleep 60", lies] {
        let z3 = path.join("z3");
        std::fs::write(&z3, format!("#!/bin/sh\n{script}\n")).unwrap();
        std::fs::set_permissions(&z3, PermissionsExt::from_mode(0o755)).unwrap();
        let mut command = project.samewise(&["diff", "Old.hs", "New.hs", "--json", "--budget=1"]);
        let started = Instant::now();
        let output = Running::start(command.env("PATH", &path)).finish().exits(0);
        assert_eq!(output.verdicts(), ["New.hs f tested"], "with `{script}`");
        assert!(
            started.elapsed() < Duration::from_secs(30),
            "with `{script}`"
        );
    }
}

#[test]
fn a_private_function_may_differ_if_its_users_are_proved() {
    let module = |exports: &str, offset: &str, used: &str| {
        format!(
            "module Pages ({exports}) where\nfirst :: Int\nfirst = {offset}\n\
             number :: Int -> Int\nnumber index = index + {used}\n"
        )
    };
    let project = crate::support::project::Project::plain();
    for (exports, status) in [("number", 0), ("number, first", 1)] {
        project.write("Old.hs", module(exports, "1", "first"));
        project.write("New.hs", module(exports, "0", "(first + 1)"));
        let output = project
            .run(&["diff", "Old.hs", "New.hs", "--json"])
            .exits(status);
        assert_eq!(
            output.verdicts(),
            ["New.hs first differs", "New.hs number proved"]
        );
        assert_eq!(output.json()[0]["internal"] == true, status == 0);
    }
}
