//! A harvested pair means what the edit did in its project, or is left out.

use serde_json::json;

use crate::cli_harvest::{harvest, stored};
use crate::support::project::Project;

/// Each module is its name and the rest of its text, in which `«old|new»` is the edit.
fn edit(modules: &[(&str, &str)]) -> Project {
    let project = Project::unborn();
    for side in [0, 1] {
        for (path, text) in modules {
            let pieces = text.split(['«', '»']).enumerate();
            let pieces = pieces.map(|(at, it)| {
                if at % 2 == 0 {
                    it
                } else {
                    it.split('|').nth(side).unwrap()
                }
            });
            project.write(path, String::from_iter(pieces));
        }
        project.commit();
    }
    project
}

#[test]
fn names_instances_defaults_and_layout_keep_their_meaning() {
    let project = edit(&[
        (
            "Helpers.hs",
            "module Helpers (limit, shout, insert, size) where\nlimit :: Int\nlimit = go 10\ngo :: Int -> Int\ngo x = x\n\
            shout :: String -> String\nshout = concat . words\n\
            insert :: Int -> [Int] -> [Int]\ninsert x [] = [x]\ninsert x (y : ys) = y : insert x ys\nsize :: [Int] -> Int\nsize = length\n",
        ),
        (
            "Private.hs",
            "module Private (other) where\nimport Prelude hiding (words)\nother :: Int\nother = 1\nwords :: String -> [String]\nwords s = [s]\n",
        ),
        (
            "A.hs",
            "module A where\nimport qualified Helpers as H\ncaptured :: Int -> Int\ncaptured limit = «min limit H.limit|limit»\n",
        ),
        (
            "B.hs",
            "module B where\nimport Private\nhidden :: String -> Int\nhidden s = «length (words s)|other»\n",
        ),
        (
            "C.hs",
            "module C where\ndefault (Int, Double)\ndefaulted :: Bool -> Bool\ndefaulted b = «b && 2 ^ 64 == 0|2 ^ 64 == 0 && b»\n",
        ),
        (
            "D.hs",
            "{-# LANGUAGE FlexibleInstances #-}\nmodule D where\ntype Name = String\nclass Pretty a where pretty :: a -> String\n\
            instance Pretty [a] where pretty _ = \"list\"\ninstance {-# OVERLAPPING #-} Pretty Name where pretty = id\n\
            overlapped :: String -> String\noverlapped s = «pretty s|s»\n",
        ),
        (
            "E.hs",
            "module E where\nimport Helpers\ngo :: Int -> Int\ngo = negate\ntwoGos :: Int -> Int\ntwoGos x = go x + «limit|10»\n",
        ),
        (
            "F.hs",
            "module F where\nimport Data.List\nimport qualified Helpers as H\nlibrary :: [Int] -> [Int]\nlibrary = sort . H.insert «1|2»\n",
        ),
        (
            "G.hs",
            "module G where\nimport qualified Helpers\naligned :: [Int] -> Int\n\
            aligned xs = case Helpers.size xs of 0 -> 1\n                                     _ -> «2|3»\n",
        ),
    ]);
    assert_eq!(harvest(&project)["left_out"], json!({}));
    assert_eq!(
        project.pairs(),
        [
            "captured differs",
            "hidden differs",
            "defaulted same",
            "overlapped same",
            "twoGos same",
            "library differs",
            "aligned differs"
        ]
    );
    assert!(
        stored(&project)[2]["new"]
            .as_str()
            .unwrap()
            .contains("default (Int, Double)")
    );
}

#[test]
fn what_would_mean_something_else_is_left_out() {
    let project = edit(&[
        (
            "Eager.hs",
            "{-# LANGUAGE Strict #-}\nmodule Eager where\nzero :: Int\nzero = 0\n",
        ),
        (
            "A.hs",
            "module A where\nimport Eager\nf :: Int -> Int\nf n = «if n == 0 then zero else div 1 n|let q = div 1 n in if n == 0 then zero else q»\n",
        ),
        ("samewise.toml", "[assume]\n\"B.half\" = [\"n >= 0\"]\n"),
        (
            "B.hs",
            "module B where\nhalf :: Int -> Int\nhalf n = «div|quot» n 2\n",
        ),
    ]);
    assert_eq!(
        harvest(&project)["left_out"],
        json!({"not self-contained": 2})
    );
}

#[test]
fn types_of_other_shapes_make_other_pairs() {
    let project = edit(&[(
        "A.hs",
        "module A where\ndata Two = A | B\ndata Three = C | D | E\n\
         two :: Two -> Bool\n«two B = False\ntwo _ = True|two A = True\ntwo _ = False»\n\
         three :: Three -> Bool\n«three D = False\nthree _ = True|three C = True\nthree _ = False»\n",
    )]);
    harvest(&project);
    assert_eq!(project.pairs(), ["two same", "three differs"]);
}

#[test]
fn an_ignored_include_is_kept_out() {
    let project = edit(&[
        ("samewise.toml", "[ignore]\nfiles = [\"private\"]\n"),
        ("private/g.inc", "g :: Int -> Int\ng x = x * 31337\n"),
        (
            "A.hs",
            "{-# LANGUAGE CPP #-}\nmodule A where\n#include \"private/g.inc\"\nf :: Int -> Int\nf x = g x + «1|2»\n",
        ),
    ]);
    assert_eq!(harvest(&project)["left_out"], json!({"ignored": 1}));
}
