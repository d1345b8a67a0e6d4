//! What the worker does differently on each GHC, with modules that a later process restores.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::support::project::{Project, which};
use crate::support::run::Running;

/// Edits one file twice, so that the second check finds the other modules in the store.
fn expect_twice(files: &[(&str, &str)], (path, from): (&str, &str), expected: &[&str]) {
    let project = Project::committed(files);
    let original = project.read(path);
    for number in ["100", "200"] {
        project.write(path, original.replace(from, &format!("{from} + {number}")));
        let output = project.run(&["check", "--json"]).exits(1);
        assert_eq!(output.verdicts(), expected);
    }
}

#[test]
fn instances_are_found_through_other_modules() {
    let files = [
        (
            "Class.hs",
            "module Class where\nclass Sized a where size :: a -> Int\n",
        ),
        (
            "Shape.hs",
            "module Shape where\ndata Shape = Dot | Line !Int deriving Show\n",
        ),
        (
            "Orphan.hs",
            "module Orphan () where\nimport Class\nimport Shape\n\
             instance Sized Shape where { size Dot = 0; size (Line n) = n }\n",
        ),
        ("Facade.hs", "module Facade () where\nimport Orphan ()\n"),
        (
            "App.hs",
            "module App where\nimport Class\nimport Facade ()\nimport Shape\n\
             total :: [Int] -> Int\ntotal ns = sum (map (size . Line) ns)\n",
        ),
    ];
    expect_twice(&files, ("App.hs", "Line) ns)"), &["App.hs total differs"]);
}

#[test]
fn modules_may_import_each_other() {
    let files = [
        ("Even.hs-boot", "module Even where\nevens :: Int -> Int\n"),
        (
            "Even.hs",
            "module Even where\nimport Odd\ndata Count = Count Int\n\
             evens :: Int -> Int\nevens n = if n <= 0 then 0 else odds (n `div` 2)\n",
        ),
        (
            "Odd.hs",
            "module Odd where\nimport {-# SOURCE #-} Even\nodds :: Int -> Int\nodds n = 1 + evens n\n",
        ),
        (
            "App.hs",
            "module App where\nimport Odd\nsteps :: Int -> Int\nsteps n = odds n\n",
        ),
    ];
    expect_twice(&files, ("App.hs", "odds n"), &["App.hs steps differs"]);
}

#[test]
fn a_splice_runs_an_imported_function() {
    let files = [
        (
            "Table.hs",
            "{-# LANGUAGE TemplateHaskell #-}\nmodule Table where\nimport Language.Haskell.TH\n\
             data Row = Row Int Int\narea :: Row -> Int\narea (Row a b) = a * b\n\
             squares :: Int -> Q Exp\nsquares n = let it = sum (map area (zipWith Row [1 .. n] [1 ..])) in [| it |]\n",
        ),
        (
            "App.hs",
            "{-# LANGUAGE TemplateHaskell #-}\nmodule App where\nimport Table\n\
             limit :: Int\nlimit = $(squares (3))\n",
        ),
    ];
    expect_twice(&files, ("App.hs", "(3"), &["App.hs limit differs"]);
}

#[test]
fn fields_of_one_name_are_kept_apart() {
    let files = [
        (
            "Pair.hs",
            "{-# LANGUAGE DuplicateRecordFields #-}\nmodule Pair where\n\
             data A = A { size :: Int, other :: Int }\ndata B = B { other :: Int, size :: Int }\n",
        ),
        (
            "First.hs",
            "module First (size) where\nimport Pair (A (size))\n",
        ),
        (
            "Second.hs",
            "module Second (size) where\nimport Pair (B (size))\n",
        ),
        (
            "App.hs",
            "module App where\nimport qualified First\nimport Pair (A (A), B (B))\nimport qualified Second\n\
             both :: Int -> Int\nboth n = First.size (A 1 2) * 10 + Second.size (B 3 4) + n\n",
        ),
    ];
    let project = Project::committed(&files);
    let edit = |body: &str| {
        let start = files[3].1.split_once("both n").unwrap().0;
        project.write("App.hs", format!("{start}both n = {body}\n"));
        project.run(&["check", "--json"])
    };
    assert_eq!(edit("14 + n").exits(0).verdicts(), ["App.hs both proved"]);
    assert_eq!(edit("13 + n").exits(1).verdicts(), ["App.hs both differs"]);
}

#[test]
fn a_worker_that_does_not_compile_on_an_untried_ghc_is_our_fault() {
    let project = crate::maths();
    project.write("Maths.hs", crate::double(crate::body::SLIP));
    let path = project.path_with_only(&["git", "sed"]);
    let script = format!(
        "#!/bin/sh\n[ \"$1\" = --info ] || {{ echo 'Not in scope' >&2; exit 1; }}\n\
         PATH='{}' '{}' --info | sed 's/\"Project version\",\"[^\"]*/\"Project version\",\"9.4.8/'\n",
        std::env::var("PATH").unwrap(),
        which("ghc").display()
    );
    fs::write(path.join("ghc"), script).unwrap();
    fs::set_permissions(path.join("ghc"), fs::Permissions::from_mode(0o755)).unwrap();
    let mut check = project.samewise(&["check"]);
    check.env("PATH", &path);
    let output = Running::start(check.env("SAMEWISE_HOME", project.outside("home"))).finish();
    output.refuses("samewise has never been run with GHC 9.4.8");
}
