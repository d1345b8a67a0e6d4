//! `batch` beside compiling and running both programs.

use std::process::Command;
use std::time::Instant;

use serde_json::{Value, json};

use crate::milliseconds;
use crate::support::project::Project;

/// A type, an old body and a new one.
const SLIPS: [(&str, &str, &str); 12] = [
    ("Int -> Int", "(`div` 2)", "(`quot` 2)"),
    ("Int -> Bool", "(>= 18)", "(> 18)"),
    ("[Int] -> Int", "foldl (-) 0", "foldr (-) 0"),
    ("[Int] -> Int", "foldr max 0", "maximum"),
    ("[Int] -> [Int]", "takeWhile even", "filter even"),
    ("[Int] -> [Int]", "nub", "map head . group"),
    (
        "String -> String",
        "intercalate \"\\n\" . words",
        "unlines . words",
    ),
    (
        "Int -> [a] -> [a]",
        "\\n -> take n . drop 1",
        "\\n -> drop 1 . take n",
    ),
    (
        "(a -> Bool) -> [a] -> Bool",
        "\\p -> not . any p",
        "\\p -> not . all p",
    ),
    (
        "[(Int, Char)] -> Maybe Char",
        "lookup 1",
        "Map.lookup 1 . Map.fromList",
    ),
    (
        "Map.Map Int Int -> Map.Map Int Int",
        "Map.insertWith (+) 0 1",
        "Map.insert 0 1",
    ),
    (
        "Maybe Int -> Maybe Int -> Maybe Int",
        "\\a b -> max a b",
        "\\a b -> max <$> a <*> b",
    ),
];

pub fn slips(file: Option<String>) {
    let pairs = file.map_or_else(built_in, |path| std::fs::read_to_string(path).unwrap());
    let project = Project::plain();
    project.write("pairs.jsonl", &pairs);
    let started = Instant::now();
    let results = project
        .run(&["batch", "pairs.jsonl", "--jobs=1"])
        .exits(0)
        .json();
    let ours = milliseconds(started.elapsed()) / results.len() as f64;

    // The peer is handed the input, which samewise had to find.
    let started = Instant::now();
    for (line, result) in pairs.lines().zip(&results) {
        let pair: Value = serde_json::from_str(line).unwrap();
        let call = result["counterexample"]["call"]
            .as_str()
            .expect("every pair differs");
        let outputs =
            ["old", "new"].map(|side| compile_and_run(pair[side].as_str().unwrap(), call));
        assert_ne!(outputs[0], outputs[1]);
    }
    let peer = milliseconds(started.elapsed()) / results.len() as f64;
    println!(
        "\n| Pairs | samewise, per pair | Compile and run, per pair | Speed-up |\n|---|---|---|---|"
    );
    println!(
        "| {} | {ours:.1} ms | {peer:.0} ms | {:.0}x |",
        results.len(),
        peer / ours
    );
}

fn built_in() -> String {
    let line = |(id, (ty, old, new))| {
        let module = |body| {
            format!(
                "module M where\nimport Data.List\nimport qualified Data.Map as Map\nf :: {ty}\nf = {body}\n"
            )
        };
        format!(
            "{}\n",
            json!({"id": id, "entry": "f", "old": module(old), "new": module(new)})
        )
    };
    SLIPS.into_iter().enumerate().map(line).collect()
}

pub fn compile_and_run(module: &str, call: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let (before, header) = module.split_once("module ").unwrap();
    let body = header.split_once("where").unwrap().1;
    let program = format!("{before}module Main where{body}\nmain = print ({call})\n");
    std::fs::write(folder.path().join("Main.hs"), program).unwrap();
    let mut ghc = Command::new("ghc");
    ghc.args("-v0 -w -XExtendedDefaultRules -with-rtsopts=-M1g Main.hs".split(' '));
    assert!(ghc.current_dir(&folder).status().unwrap().success());
    Command::new("timeout")
        .arg("10")
        .arg(folder.path().join("Main"))
        .output()
        .unwrap()
        .stdout
}
