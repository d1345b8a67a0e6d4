//! Liquid Haskell in the editor.

use serde_json::{Value, json};

use crate::body::*;
use crate::cli_supplied::{PRODUCTS, with_proof};
use crate::support::editor::Editor;
use crate::support::liquid::Liquid;
use crate::support::project::Project;
use crate::{double, maths};

fn start(project: &Project, liquid: &Liquid) -> Editor {
    Editor::start_as(&mut liquid.samewise(project, &["lsp"]), &[project])
}

/// The path that the server names, from the top of the project.
fn written(editor: &mut Editor) -> String {
    let message = editor.shown_message();
    let start = message
        .find(".samewise-proofs")
        .unwrap_or_else(|| panic!("{message}"));
    message[start..].trim_end_matches('.').into()
}

#[test]
fn a_proof_is_certified_in_the_background_unless_that_is_off() {
    let project = maths();
    let mut editor = start(&project, &Liquid::GULLIBLE);
    let uri = editor.open(&project, "Maths.hs");
    editor.type_in(&uri, &double(SAME));
    editor.expect(
        &uri,
        &["double: proved by arithmetic · checked by Liquid Haskell"],
    );
    editor.apply(&uri, "double x", "Write a Liquid Haskell certificate");
    assert!(
        project
            .read(&written(&mut editor))
            .contains("doubleOld n == doubleNew n")
    );
    editor.configure(json!({"liquid": false}));
    editor.expect(&uri, &["double: proved by arithmetic"]);
}

#[test]
fn no_verdict_waits_for_it() {
    let project = maths();
    let mut editor = start(&project, &Liquid::Playing("sleep 6000"));
    editor.configure(json!({"budget": 1000}));
    let uri = editor.open(&project, "Maths.hs");
    assert_eq!(
        editor.write(&uri, &double(SAME)),
        ["double: proved by arithmetic"]
    );
    editor.take_if(|it| it["params"].to_string().contains("asking Liquid Haskell"));
    assert!(editor.write(&uri, &double(SLIP))[0].contains("differs"));
}

#[test]
fn a_skeleton_is_filled_in_with_errors_on_its_lines() {
    let project = Project::committed(&[("M.hs", PRODUCTS[0])]);
    let mut editor = start(
        &project,
        &Liquid::Playing("grep -q 'if n == 7' \"$1\" && play safe\nplay unsafe"),
    );
    let uri = editor.open(&project, "M.hs");
    editor.write(&uri, PRODUCTS[1]);
    editor.apply(&uri, "times b", "Start a Liquid Haskell proof");
    let path = written(&mut editor);
    let (proof, skeleton) = (editor.open(&project, &path), project.read(&path));
    let expect = |editor: &mut Editor, wanted: &[(&str, &str)]| loop {
        let items = editor.ask("diagnostic", &proof, json!({}))["items"].take();
        let line = |it: &Value| {
            editor.texts[&proof]
                .lines()
                .nth(it["range"]["start"]["line"].as_u64().unwrap() as usize)
        };
        let found = items.as_array().unwrap().iter().map(|it| {
            (
                line(it).unwrap(),
                it["message"].as_str().unwrap().lines().next().unwrap(),
            )
        });
        if found.eq(wanted.iter().copied()) {
            break;
        }
        editor.take("workspace/diagnostic/refresh");
    };
    editor.type_in(&proof, &with_proof(&skeleton, "theorem n m = ()"));
    expect(&mut editor, &[("theorem n m = ()", "Liquid Type Mismatch")]);
    editor.type_in(&proof, &with_proof(&skeleton, "theorem n m =\n  undefined"));
    expect(
        &mut editor,
        &[("  undefined", "`undefined` is not allowed in a proof.")],
    );
    editor.type_in(
        &proof,
        &with_proof(&skeleton, "theorem n m = if n == 7 then () else ()"),
    );
    editor.expect(
        &uri,
        &["times: proved by a supplied proof · checked by Liquid Haskell"],
    );
    expect(&mut editor, &[]);
}
