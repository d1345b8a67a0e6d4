//! The tests that code actions write, run by the real doctest, hspec, tasty and QuickCheck. Each must
//! pass on the old code and fail on the new.

use serde_json::json;

use crate::lsp_actions::{edited, half};
use crate::support::editor::Editor;
use crate::support::lsp::uri;
use crate::support::project::Project;
use crate::support::run::{Output, Running};

/// A module, and two endings for it.
struct Case(&'static str, [&'static str; 2]);

const CASES: [Case; 6] = [
    Case(
        "-- | Rounds.\nf :: Int -> Int\nf n = ",
        ["n `div` 2", "n `quot` 2"],
    ),
    Case(
        "f :: Int -> [Int]\nf n = ",
        ["[1, 1 `div` n]", "[1, if n == 0 then 0 else 1 `div` n]"],
    ),
    Case(
        "import Data.Text (Text, pack)\nf :: Int -> Text\nf n = ",
        ["pack (show n)", "pack \"\""],
    ),
    Case(
        "import Prelude hiding (lookup)\nlookup :: Int -> Maybe Int -- f ::\nlookup n = ",
        ["if n == 0 then error \"zero\" else Nothing", "Nothing"],
    ),
    Case("f :: [a] -> [a]\nf xs = ", ["xs", "xs ++ undefined"]),
    Case(
        "import qualified Data.Map as M\ndata Tag = Tag String deriving Show\nf :: M.Map Int Bool -> Tag\nf m = ",
        [
            "Tag \"\\\"\\n\"",
            "Tag (if M.null m then \"\\\"\\n\" else \"\")",
        ],
    ),
];

impl Case {
    fn text(&self, side: usize) -> String {
        format!("module Lib where\n{}{}\n", self.0, self.1[side])
    }
}

fn run(project: &Project, program: &str, arguments: &[&str]) -> Output {
    let mut command = project.command("timeout");
    let limits = ["60", "prlimit", "--data=2000000000", program];
    Running::start(command.args(limits).args(arguments)).finish()
}

fn add_test(
    editor: &mut Editor,
    project: &Project,
    lib: &str,
    framework: &str,
    suite: &str,
) -> String {
    editor.apply(lib, "f ::", framework);
    let request = editor.take("workspace/applyEdit");
    let changed = editor.apply_edit(&request["params"]["edit"]);
    editor.client.reply(&request, json!({"applied": true}));
    assert_eq!(changed, uri(&project.path(suite)));
    project.write(suite, &editor.texts[&changed]);
    project.read(suite)
}

#[test]
fn doctest() {
    for case in CASES {
        let (project, mut editor, lib) = edited("Lib.hs", &case.text(0), &case.text(1));
        editor.apply(&lib, "f ::", "doctest");
        let new = editor.texts[&lib].clone();
        let old = format!(
            "{}{}\n",
            new.strip_suffix(&format!("{}\n", case.1[1])).unwrap(),
            case.1[0]
        );
        for (text, failures) in [(old, 0), (new, 1)] {
            project.write("Lib.hs", &text);
            let report = run(&project, "doctest", &["Lib.hs"]).stderr;
            assert!(
                report.contains(&format!("Tried: 1  Errors: 0  Failures: {failures}")),
                "{text}{report}"
            );
        }
        editor.settled(&lib);
        assert!(
            !json!(editor.actions(&lib, "f ::"))
                .to_string()
                .contains("doctest")
        );
    }
}

#[test]
fn new_suites() {
    for case in CASES {
        let (project, mut editor, lib) = edited("Lib.hs", &case.text(0), &case.text(1));
        let spec = add_test(&mut editor, &project, &lib, "hspec", "test/LibSpec.hs");
        let tree = add_test(&mut editor, &project, &lib, "tasty", "test/LibTest.hs");
        assert!(editor.shown_message().contains("Add it to a test suite"));
        for (side, status) in [(0, 0), (1, 1)] {
            project.write("Lib.hs", case.text(side));
            for (file, main) in [
                ("test/LibSpec.hs", "hspec spec"),
                ("test/LibTest.hs", "defaultMain test_regressions"),
            ] {
                let output = run(&project, "ghc", &["-e", main, file]);
                assert!(
                    output
                        .stdout
                        .contains(["1 example", "1 tests"][usize::from(main.contains('_'))]),
                    "{spec}{tree}{}",
                    output.stderr
                );
                output.exits(status);
            }
        }
    }
}

#[test]
fn present_suites() {
    let spec = "import Test.Hspec\n\nmain :: IO ()\nmain = hspec $ do\n    -- First.\n    it \"holds\" True\n";
    let tree = "module Main (main) where\nimport Lib\nimport Test.Tasty\nimport Test.Tasty.HUnit\nmain :: IO ()\n\
        main = defaultMain $ testGroup \"all\" [ testCase \"holds\" $ do f 2 @?= 1\n                                                             f 4 @?= 2 ]\n";
    let named = "{-# LANGUAGE CPP #-}\nimport Test.Tasty\nimport Test.Tasty.HUnit\n#if 0\nimport Absent\n#endif\n\
        main = defaultMain (testGroup \"all\" tests)\ntests = [testGroup \"made\" [testCase (show n) (pure ()) | n <- [1]]]\n";
    let (project, mut editor, lib) = edited("Lib.hs", &CASES[0].text(0), &CASES[0].text(1));
    let mut all = String::new();
    for (framework, path, text, report) in [
        ("hspec", "t/Spec.hs", spec, "2 examples, 0 failures"),
        ("tasty", "t/All.hs", tree, "All 2 tests passed"),
        ("tasty", "test/Named.hs", named, "All 2 tests passed"),
    ] {
        project.write(path, text);
        editor.texts.insert(uri(&project.path(path)), text.into());
        all += &add_test(&mut editor, &project, &lib, framework, path);
        assert!(
            run(&project, "ghc", &["-e", "main", path])
                .exits(0)
                .stdout
                .contains(report),
            "{all}"
        );
    }
    editor.apply(&lib, "f ::", "hspec");
    assert!(
        editor
            .shown_message()
            .ends_with("Spec.hs has that test already")
    );
    insta::assert_snapshot!(all);
}

#[test]
fn quickcheck() {
    let nested = |helper| {
        format!(
            "module Maths where\nhalf :: Int -> Int\nhalf n = case step n of 0 -> 0\n                        m -> m\n\
             step :: Int -> Int\nstep n = inner n\ninner :: Int -> Int\ninner n = {helper}\n"
        )
    };
    let mut all = String::new();
    for (old, new, report) in [
        (half("div"), half("quot"), "Falsified"),
        (
            half("div"),
            half("quot").replace("-- |", "-- samewise: assume n >= 0\n-- |"),
            "passed 100",
        ),
        (nested("n"), nested("abs n"), "Falsified"),
    ] {
        let (project, mut editor, uri) = edited("Maths.hs", &old, &new);
        editor.apply(&uri, "half ::", "QuickCheck");
        project.write("Maths.hs", &editor.texts[&uri]);
        all += &editor.texts[&uri];
        let output = run(
            &project,
            "ghc",
            &[
                "-e",
                "Test.QuickCheck.quickCheck prop_halfUnchanged",
                "Maths.hs",
            ],
        );
        assert!(output.stdout.contains(report), "{all}{}", output.stderr);
    }
    insta::assert_snapshot!(all);
}
