//! `samewise diff`, and the messages that only a real run can produce.

use serde_json::json;

use crate::body::*;
use crate::support::project::Project;
use crate::support::run::Output;
use crate::{APP, BRIEF, double, steady};

pub fn diff(old: &str, new: &str, flags: &[&str]) -> Output {
    let project = Project::plain();
    project.write("Old.hs", old);
    project.write("New.hs", new);
    let output = project.run(&[&["diff", "Old.hs", "New.hs"], flags].concat());
    project.assert_no_scratch_left();
    output
}

/// From the first note to the end of its table.
fn note(output: &Output) -> &str {
    let start = output
        .stdout
        .find("  Note")
        .unwrap_or_else(|| panic!("no note in {output:?}"));
    &output.stdout[start..output.stdout.rfind("\n\n").unwrap()]
}

#[test]
fn differs() {
    let _steady = steady();
    let (old, new) = (double(ORIGINAL), double(SLIP));
    insta::assert_snapshot!(diff(&old, &new, &[]).exits(1).stdout, @r"
    differs    double  New.hs:3
      The two versions return different values.

        input    double 0
        old      0
        new      1

      Both were run on this input with GHC.

    1 function changed: 1 differs (TIME)
    ");
    insta::assert_snapshot!(diff(&old, &new, &["--json"]).exits(1).stdout, @r#"{"function":"double","file":"New.hs","line":3,"verdict":"differs","ms":0,"counterexample":{"call":"double 0","old":"0","new":"1","extreme":false}}"#);
}

#[test]
fn one_side_fails() {
    let _steady = steady();
    let (total, partial) = (double(ORIGINAL), double("2 * x * (x `div` x)"));
    insta::assert_snapshot!(diff(&total, &partial, &[]).exits(1).stdout, @r"
    differs    double  New.hs:3
      The new version fails where the old one returns a value.

        input    double 0
        old      0
        new      error: divide by zero

      Both were run on this input with GHC.

    1 function changed: 1 differs (TIME)
    ");
    let mended = diff(&partial, &total, &[]).exits(1).stdout;
    assert!(mended.contains("The new version returns a value where the old one fails."));
}

#[test]
fn an_extreme_input_is_marked() {
    let (old, new) = (double("x"), double("(x * 2) `div` 2"));
    let shown = diff(&old, &new, &["--budget=2"]).exits(1).stdout;
    assert!(shown.contains("Only overflow, NaN, infinity or -0.0 showed the difference."));
}

#[test]
fn hangs() {
    let _steady = steady();
    insta::assert_snapshot!(diff(&double(ORIGINAL), &double(ENDLESS), &[]).exits(1).stdout, @r"
    hangs      double  New.hs:3
      The old version answers at once, and the new one does not.

        input    double 0
        old      0
        new      no answer after TIME

      Both were run on this input with GHC.

    1 function changed: 1 hangs (TIME)
    ");
}

#[test]
fn a_hang_on_the_old_side_alone_fails_nothing() {
    let _steady = steady();
    insta::assert_snapshot!(diff(&double(ENDLESS), &double(ORIGINAL), &[]).exits(0).stdout, @r"
    hangs      double  New.hs:3
      The new version answers at once, and the old one does not.

        input    double 0
        old      no answer after TIME
        new      0

      Both were run on this input with GHC. A hang that is gone fails nothing.

    1 function changed: 1 no longer hangs (TIME)
    ");
}

#[test]
fn tested_passes_unless_proof_is_required() {
    let (old, new) = (double(ORIGINAL), double(UNPROVABLE));
    let result = diff(&old, &new, &[BRIEF, "--json", "--no-cache"])
        .exits(0)
        .json()
        .remove(0);
    assert_eq!(result["verdict"], "tested");
    let reason = result["reason"].as_str().unwrap();
    assert!(reason.starts_with("no proof was found"), "{reason}");
    assert!(result["tests"]["inputs"].as_u64() > Some(0));
    assert_eq!(result["tests"]["coverage"], 1.0);
    diff(&old, &new, &[BRIEF, "--require-proof"]).exits(3);
}

#[test]
fn a_laziness_note() {
    let both = |body| format!("both :: Bool -> Bool -> Bool\nboth a b = {body}\n");
    let (old, new) = (both("a && b"), both("b && a"));
    let shown = diff(&old, &new, &[]).exits(0);
    assert!(note(&shown).starts_with(
        "  Note (laziness): they differ on partial or infinite values.\n\n    input    both "
    ));
    let note = &diff(&old, &new, &["--json"]).json()[0]["notes"][0];
    assert_eq!(note["kind"], "laziness");
    assert!(
        note["call"].as_str().unwrap().contains("undefined"),
        "{note}"
    );
}

#[test]
fn an_error_message_note() {
    let strict =
        |words| format!("need :: Bool -> Int\nneed b = if b then 1 else error {words:?}\n");
    let (old, new) = (strict("no"), strict("never"));
    insta::assert_snapshot!(note(&diff(&old, &new, &[]).exits(0)), @r"
    Note (error message): both fail here, with different messages.

      input    need False
      old      error: no
      new      error: never
    ");
    assert_eq!(
        diff(&old, &new, &["--json"]).json()[0]["notes"],
        json!([{"kind": "error-message", "call": "need False", "old": "error: no", "new": "error: never"}])
    );
}

#[test]
fn unchecked_exits_3_unless_allowed_and_a_difference_outranks_it() {
    let greet = |body, words| {
        format!(
            "{}\ngreet :: IO ()\ngreet = putStr {words:?}\n",
            double(body)
        )
    };
    let (old, new) = (greet(ORIGINAL, "a"), greet(ORIGINAL, "b"));
    let result = diff(&old, &new, &["--json"]).exits(3).json().remove(0);
    assert_eq!(result["verdict"], "unchecked");
    let reason = result["reason"].as_str().unwrap();
    assert!(
        reason.starts_with("IO is never run, and no proof was found"),
        "{reason}"
    );
    assert!(result["hint"].is_string());
    diff(&old, &new, &["--allow-unchecked"]).exits(0);
    diff(&old, &greet(SLIP, "b"), &[]).exits(1);
}

#[test]
fn added_removed_and_renamed_functions_are_listed() {
    let old = format!("{}\ngone :: Char\ngone = 'a'\n", double(ORIGINAL));
    let new =
        format!("{}\nfresh :: Bool\nfresh = True\n", double(ORIGINAL)).replace("double", "twice");
    assert_eq!(
        diff(&old, &new, &["--json", "--require-proof"])
            .exits(0)
            .json(),
        [
            json!({"function": "twice", "file": "New.hs", "line": 3, "change": "renamed", "from": "double"}),
            json!({"function": "fresh", "file": "New.hs", "line": 6, "change": "added"}),
            json!({"function": "gone", "file": "New.hs", "line": 6, "change": "removed"}),
        ]
    );
}

#[test]
fn one_function_can_be_named() {
    let with_operator = |body| {
        format!(
            "{}\n(><) :: Bool -> Bool -> Bool\na >< _ = a\n",
            double(body)
        )
    };
    let (old, new) = (with_operator(ORIGINAL), with_operator(SLIP));
    let output = diff(&old, &new, &["--json", "--function", "(><)"]).exits(0);
    assert_eq!(output.verdicts(), ["New.hs >< proved"]);
    diff(&old, &new, &["--function", "triple"]).refuses("both versions must define `triple`");
}

#[test]
fn each_file_imports_from_beside_itself() {
    let project = Project::plain();
    for (folder, body) in [("old", ORIGINAL), ("new", SLIP)] {
        project.write(&format!("{folder}/App.hs"), APP);
        project.write(&format!("{folder}/Maths.hs"), double(body));
    }
    let output = project
        .run(&["--json", "diff", "old/App.hs", "new/App.hs"])
        .exits(1);
    assert_eq!(output.verdicts(), ["new/App.hs quadruple differs"]);
}

#[test]
fn a_compile_error_names_its_side_and_place() {
    let shown = diff(&double(BROKEN), &double(ORIGINAL), &[])
        .exits(3)
        .stdout;
    for words in [
        "The old version does not compile.",
        "Old.hs:4:12",
        "not in scope: oops",
    ] {
        assert!(shown.contains(words), "{shown}");
    }
    let output = diff(&double(ORIGINAL), &double("(x"), &["--json"]).exits(3);
    let result = output.json().remove(0);
    assert_eq!(
        [&result["verdict"], &result["errors"][0]["side"]],
        ["unchecked", "new"]
    );
    assert!(
        output
            .stderr
            .contains("the new version does not compile: New.hs:"),
        "{output:?}"
    );
}

#[test]
fn a_file_that_cannot_be_read_is_named() {
    let project = Project::plain();
    project.write("folder/New.hs", double(SLIP));
    project
        .run(&["diff", "Gone.hs", "folder/New.hs"])
        .refuses("cannot read Gone.hs");
    project
        .run(&["diff", "folder/New.hs", "folder"])
        .refuses("cannot read folder");
}
