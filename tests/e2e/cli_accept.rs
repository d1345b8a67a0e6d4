//! `samewise accept`, and how `check` treats what it records.

use serde_json::Value;

use crate::body::*;
use crate::support::project::Project;
use crate::{CALLER, double, maths};

const FILE: &str = ".samewise-accepted";

fn recorded(project: &Project) -> Vec<Value> {
    project
        .read(FILE)
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn that_very_change_and_its_callers_stop_failing() {
    let project = Project::committed(&[("Maths.hs", &(double(ORIGINAL) + CALLER))]);
    project.write("Maths.hs", double(SLIP) + CALLER);
    insta::assert_snapshot!(project.run(&["accept", "double"]).exits(0).stdout, @r"
    accepted   double  Maths.hs

    Commit .samewise-accepted with the change.
    ");
    let line = recorded(&project).remove(0);
    assert_eq!(line["version"], 1);
    assert_eq!(
        [&line["function"], &line["file"], &line["call"]],
        ["double", "Maths.hs", "double 0"]
    );

    let output = project.run(&["check", "--json"]).exits(0);
    assert_eq!(
        output.verdicts(),
        ["Maths.hs double differs", "Maths.hs sextuple differs"]
    );
    assert!(
        output
            .json()
            .iter()
            .all(|result| result["accepted"] == true)
    );

    project.write("Maths.hs", double(OTHER_SLIP) + CALLER);
    project.run(&["check"]).exits(1);
}

#[test]
fn a_method_names_all_its_instances_and_an_operator_may_have_parentheses() {
    let module = |n: u8| {
        format!(
            "module Shapes where\n\
             class Shape a where\n  area :: a -> Int\n\
             instance Shape Bool where\n  area _ = {n}\n\
             instance Shape Char where\n  area _ = 10 + {n}\n\
             (><) :: Int -> Int -> Int\na >< _ = a + {n}\n\
             areas :: Int\nareas = 20 + {n}\n"
        )
    };
    let project = Project::committed(&[("Shapes.hs", &module(1))]);
    project.write("Shapes.hs", module(2));
    project.run(&["accept", "area", "(><)"]).exits(0);
    let names: Vec<Value> = recorded(&project)
        .iter()
        .map(|line| line["function"].clone())
        .collect();
    assert_eq!(names, ["><", "area @Bool", "area @Char"]);
}

#[test]
fn other_lines_are_kept_and_none_is_doubled() {
    let project = maths();
    let last = r#"{"version":1, "function":"z","file":"Z.hs","change":"1","why":"a fix"}"#;
    let first = r#"{"version":1,"function":"a","file":"A.hs","change":"2"}"#;
    project.write(FILE, format!("\u{feff}{last}\r\n\r\n{first}"));
    project.write("Maths.hs", double(SLIP));
    project.commit();
    for _ in 0..2 {
        let added = project
            .run(&["accept", "double", "--base", "HEAD~", "--json"])
            .exits(0)
            .stdout;
        assert_eq!(project.read(FILE), format!("{first}\n{added}{last}\n"));
    }
    assert_eq!(
        project.git(&["status", "--short"]),
        " M .samewise-accepted\n"
    );
}

#[test]
fn one_wrong_name_and_nothing_is_written() {
    let project = maths();
    project
        .run(&["accept", "double"])
        .refuses("no change to a function named `double` since HEAD");
    project.write("Maths.hs", double(SLIP) + CALLER);
    project
        .run(&["accept", "double", "dubble"])
        .refuses("These changed: double.");
    project
        .run(&["accept", "sextuple"])
        .refuses("`sextuple` was only added, removed or renamed");
    assert!(!project.path(FILE).exists());
}

#[test]
fn a_line_that_cannot_be_read_is_named() {
    let project = maths();
    project.write("Maths.hs", double(SLIP));
    for (text, words) in [
        (
            "\n<<<<<<< HEAD\n",
            ".samewise-accepted:2: expected a JSON object",
        ),
        (
            "{\"version\":1}\n",
            ".samewise-accepted:1: missing field `function`",
        ),
        (
            "{\"version\":2}\n",
            ".samewise-accepted:1: version 2 needs a newer samewise",
        ),
    ] {
        project.write(FILE, text);
        project.run(&["check"]).refuses(words);
        project.run(&["accept", "double"]).refuses(words);
        assert_eq!(project.read(FILE), text);
    }
}

/// Users commit these lines, so a change's identity must outlive changes to samewise.
#[test]
fn a_stored_acceptance_goes_on_holding() {
    let module = |step: &str| {
        format!(
            "module Shapes where\ndata Shape = Dot | Box {{ side :: !Int }}\n\
             class Sized a where {{ size :: a -> Double; name :: a -> String }}\n\
             instance Sized Shape where {{ size _ = 1.5; name Dot = \"dot\" }}\n\
             grow :: Shape -> (Shape, String)\n\
             grow s = let n = twice (side s) in (Box (n + {step}), name s ++ 'x' : show n)\n\
             \x20 where twice k = k + k\n\
             widen :: Shape -> Int\nwiden s = side (fst (grow s)) + round (size s)\n"
        )
    };
    let project = crate::support::project::Project::committed(&[("Shapes.hs", &module("1"))]);
    project.write("Shapes.hs", module("2"));
    project.run(&["accept", "widen"]).exits(0);
    let stored: serde_json::Value =
        serde_json::from_str(&project.read(".samewise-accepted")).unwrap();
    assert_eq!(stored["change"], "1fac8c91c69dddd985a671293eb966db");
}
