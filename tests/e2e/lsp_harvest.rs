//! What the server keeps, and what it does not.

use serde_json::json;

use crate::body::*;
use crate::cli_harvest::with_history;
use crate::support::editor::Editor;
use crate::support::project::Project;
use crate::support::wait_for;
use crate::{double, maths};

fn start(project: &Project) -> (Editor, String) {
    let mut editor = Editor::start_as(&mut project.harvesting(&["lsp"]), &[project]);
    let uri = editor.open(project, "Maths.hs");
    (editor, uri)
}

fn commit(project: &Project, body: &str) {
    project.write("Maths.hs", double(body));
    project.commit();
}

#[track_caller]
fn expect(project: &Project, pairs: &[&str]) {
    let found = wait_for("a pair", || {
        Some(project.pairs()).filter(|it| it.len() >= pairs.len())
    });
    assert_eq!(found, pairs);
}

#[test]
fn a_commit_is_harvested_once_and_neither_the_past_nor_keystrokes_are() {
    let project = with_history(&["x * 5", ORIGINAL]);
    let (mut editor, uri) = start(&project);
    assert!(
        editor
            .shown_message()
            .contains("git config --global samewise.harvest false")
    );
    editor.write(&uri, &double(OTHER_SLIP));
    editor.write(&uri, &double(SAME));
    commit(&project, SAME);
    expect(&project, &["double same"]);
    editor.shut_down();
    project.assert_no_scratch_left();

    commit(&project, SLIP);
    let (editor, _) = start(&project);
    expect(&project, &["double same", "double differs"]);
    assert!(
        editor
            .heard
            .iter()
            .all(|it| it["method"] != "window/showMessage")
    );
}

#[test]
fn the_accept_action_keeps_the_buffer() {
    let project = maths();
    let (mut editor, uri) = start(&project);
    editor.write(&uri, &double(SLIP));
    editor.apply(&uri, "double x", "Accept");
    expect(&project, &["double differs"]);
}

#[test]
fn what_is_committed_while_it_is_off_stays_out() {
    let project = maths();
    let (mut editor, uri) = start(&project);
    editor.shown_message();
    editor.configure(json!({"harvest": false}));
    editor.write(&uri, &double(SLIP));
    commit(&project, SLIP);
    editor.expect(&uri, &[]);
    editor.configure(json!({"harvest": true}));
    editor.write(&uri, &double("1 + x * 2"));
    commit(&project, "1 + x * 2");
    expect(&project, &["double same"]);
}

#[test]
fn a_damaged_store_is_named_and_checking_goes_on() {
    let project = maths();
    project.pairs();
    std::fs::write(project.store_file(), "torn".repeat(99)).unwrap();
    let (mut editor, uri) = start(&project);
    assert!(editor.shown_message().contains("corpus.sqlite is damaged"));
    assert!(editor.write(&uri, &double(SLIP))[0].contains("differs"));
}
