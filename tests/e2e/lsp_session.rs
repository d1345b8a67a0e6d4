//! Settings, progress, pulled diagnostics, and what the server costs while it waits.

use std::time::Duration;

use serde_json::{Value, json};

use crate::body::*;
use crate::lsp_inline::{hints, lenses};
use crate::support::editor::Editor;
use crate::support::processes::{descendants, wakings};
use crate::support::wait_for;
use crate::{double, maths};

#[test]
fn diagnostics_are_pulled_and_not_published_too() {
    let project = maths();
    let mut editor = Editor::start(&[&project]);
    assert!(editor.client.capabilities["diagnosticProvider"].is_object());
    let uri = editor.open(&project, "Maths.hs");
    editor.heard.clear();
    editor.write(&uri, &double(SLIP));
    editor.take("workspace/diagnostic/refresh");
    let report = editor.ask("diagnostic", &uri, json!({}));
    assert_eq!(
        report["items"][0]["message"],
        "`double 0` differs: was 0, now 1"
    );
    assert!(
        editor
            .heard
            .iter()
            .all(|it| it["method"] != "textDocument/publishDiagnostics")
    );
}

#[test]
fn settings_take_effect_at_once() {
    let project = maths();
    project.write("Maths.hs", double(SLIP));
    project.commit();
    let mut editor = Editor::start(&[&project]);
    let uri = editor.open(&project, "Maths.hs");
    editor.configure(json!({"baseline": "HEAD~", "codeLens": false, "budget": "long"}));
    assert!(
        editor
            .shown_message()
            .contains("budget must be a number of seconds")
    );
    editor.expect(&uri, &["double: differs"]);
    assert_eq!(lenses(&mut editor, &uri), [""; 0]);

    editor.client.notify(
        "workspace/didChangeConfiguration",
        json!({"settings": null}),
    );
    let question = editor.take("workspace/configuration");
    editor
        .client
        .reply(&question, json!([{"codeLens": null, "inlayHints": false}]));
    wait_for("the lens", || {
        (lenses(&mut editor, &uri) == ["2 samewise: differs"]).then_some(())
    });
    assert_eq!(hints(&mut editor, &uri), json!([]));

    editor.configure(json!({"baseline": "absent"}));
    assert!(
        editor
            .shown_message()
            .ends_with("HEAD is the baseline instead.")
    );
    editor.expect(&uri, &[]);
}

#[test]
fn a_long_search_shows_progress_answers_meanwhile_and_can_be_cancelled() {
    let project = maths();
    let mut editor = Editor::start(&[&project]);
    editor.configure(json!({"budget": 3600}));
    let uri = editor.open(&project, "Maths.hs");
    editor.type_in(&uri, &double(UNPROVABLE));
    let is_searching = |it: &Value| {
        it["params"]["value"]["message"]
            .as_str()
            .is_some_and(|it| it.starts_with("checking double"))
    };
    let token = editor.take_if(is_searching)["params"]["token"].take();
    wait_for("the lens", || {
        (lenses(&mut editor, &uri) == ["2 samewise: checking…"]).then_some(())
    });
    assert!(
        descendants(editor.client.pid())
            .iter()
            .all(|it| it.niceness >= 5)
    );

    editor
        .client
        .notify("window/workDoneProgress/cancel", json!({"token": token}));
    editor.take_if(|it| it["params"]["token"] == token && it["params"]["value"]["kind"] == "end");
    assert_eq!(editor.settled(&uri), ["double: paused"]);
    assert_eq!(editor.write(&uri, &double(SLIP)), ["double: differs"]);
}

#[test]
fn nothing_wakes_while_the_editor_is_idle() {
    let project = maths();
    let mut editor = Editor::start(&[&project]);
    let uri = editor.open(&project, "Maths.hs");
    editor.write(&uri, &double(UNPROVABLE));
    wait_for("a quiet spell", || {
        let before = wakings(editor.client.pid());
        std::thread::sleep(Duration::from_secs(3));
        (wakings(editor.client.pid()) == before).then_some(())
    });
}
