//! An accepted change becomes its function's baseline.

use crate::body::*;
use crate::lsp_inline::hints;
use crate::support::editor::Editor;
use crate::support::project::Project;
use crate::{BRIEF, CALLER, double};

const ACCEPTED: [&str; 2] = ["double: accepted", "sextuple: accepted · via double"];

fn module(body: &str, other: &str) -> String {
    format!("{}{CALLER}\nother :: Bool\nother = {other}\n", double(body))
}

fn accepted() -> (Project, Editor, String) {
    let project = Project::committed(&[("Maths.hs", &module(ORIGINAL, "True"))]);
    let mut editor = Editor::start(&[&project]);
    let uri = editor.open(&project, "Maths.hs");
    editor.write(&uri, &module(SLIP, "True"));
    editor.apply(&uri, "double x", "Accept");
    editor.expect(&uri, &ACCEPTED);
    (project, editor, uri)
}

#[test]
fn later_edits_are_compared_with_it_and_other_functions_are_not() {
    let (project, mut editor, uri) = accepted();
    assert_eq!(hints(&mut editor, &uri)[0]["label"].as_str(), None);
    project.write("Maths.hs", module(SLIP, "True"));
    project.run(&["check", BRIEF]).exits(0);

    assert_eq!(
        editor.write(&uri, &module(SLIP, "False")),
        [ACCEPTED[0], ACCEPTED[1], "other: differs"]
    );
    let titles = editor.write(&uri, &module("1 + x + x", "False"));
    assert_eq!(
        titles[0],
        "double: proved by arithmetic · against the accepted version"
    );
    assert!(titles[1].starts_with("sextuple: proved"), "{titles:?}");
    assert_eq!(titles[2], "other: differs");
    editor.write(&uri, &module(OTHER_SLIP, "True"));
    assert_eq!(
        hints(&mut editor, &uri)[0]["label"],
        "double 0: was 1, now 7"
    );
    editor.apply(&uri, "double x", "Restore");
    assert_eq!(editor.settled(&uri), ACCEPTED);
}

#[test]
fn accepting_again_satisfies_the_terminal_too() {
    let (project, mut editor, uri) = accepted();
    project.write("Maths.hs", module(OTHER_SLIP, "True"));
    editor.write(&uri, &project.read("Maths.hs"));
    project.run(&["check", BRIEF]).exits(1);
    editor.apply(&uri, "double x", "Accept");
    editor.expect(&uri, &ACCEPTED);
    project.run(&["check", BRIEF]).exits(0);
}

#[test]
fn it_ends_when_its_record_is_removed_or_the_file_is_reverted() {
    let (project, mut editor, uri) = accepted();
    assert_eq!(editor.write(&uri, &module(ORIGINAL, "True")), [""; 0]);
    assert_eq!(editor.write(&uri, &module(SLIP, "True")), ACCEPTED);
    editor.write(&uri, &module("1 + x + x", "True"));
    project.remove(".samewise-accepted");
    editor.expect(&uri, &["double: differs", "sextuple: differs · via double"]);
}

#[test]
fn with_no_commit_to_go_by_nothing_is_written() {
    let project = Project::unborn();
    project.write("Maths.hs", double(ORIGINAL));
    let mut editor = Editor::start(&[&project]);
    let uri = editor.open(&project, "Maths.hs");
    editor.write(&uri, &double(SLIP));
    editor.apply(&uri, "double x", "Accept");
    editor.expect(&uri, &["double: accepted"]);
    assert!(!project.path(".samewise-accepted").exists());
}

#[test]
fn a_function_that_is_put_back_has_the_files_baseline_again_and_so_have_its_callers() {
    let (_project, mut editor, uri) = accepted();
    assert_eq!(
        editor.write(&uri, &module(ORIGINAL, "False")),
        ["other: differs"]
    );
    assert_eq!(
        editor.write(&uri, &module(OTHER_SLIP, "True")),
        ["double: differs", "sextuple: differs · via double"]
    );
}

#[test]
fn a_caller_does_not_keep_an_acceptance_that_was_undone() {
    let (_project, mut editor, uri) = accepted();
    let text = module(ORIGINAL, "True").replace("3 * double x", "3 * (x * 2 + 1)");
    assert_eq!(editor.write(&uri, &text), ["sextuple: differs"]);
}

#[test]
fn an_offer_to_accept_is_for_that_change_alone() {
    let (_project, mut editor, uri) = accepted();
    editor.write(&uri, &module(SLIP, "False"));
    let offer = editor.actions(&uri, "other =")[0]["command"].take();
    editor.write(&uri, &module(SLIP, "undefined"));
    let refusal = editor.request("workspace/executeCommand", offer);
    assert_eq!(
        refusal,
        "`other` has changed again since, so nothing was accepted"
    );
}
