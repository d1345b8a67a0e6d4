//! Choosing the baseline, comparing two functions, and checking the workspace.

use serde_json::json;

use crate::body::*;
use crate::lsp_inline::hints;
use crate::support::editor::Editor;
use crate::support::lsp::uri;
use crate::support::project::Project;
use crate::{APP, double, maths};

#[track_caller]
fn expect_hint(editor: &mut Editor, uri: &str, hint: &str) {
    editor.until_results(uri, |it| {
        it["state"] == "done" && it["functions"][0]["hint"] == hint
    });
}

#[test]
fn a_revision_a_merge_base_or_the_present_can_be_the_baseline() {
    let project = crate::diverged();
    let mut editor = Editor::start(&[&project]);
    let uri = editor.open(&project, "Maths.hs");
    let choices = editor.request("samewise/baselines", json!({"uri": uri}));
    assert_eq!(
        [0, 1, 2].map(|it| &choices[it]["baseline"]),
        ["HEAD", "now", "main..."]
    );

    editor.command("setBaseline", &["main"]);
    expect_hint(&mut editor, &uri, "double 0: was 7, now 1");
    editor.command("setBaseline", &["main...", &uri]);
    expect_hint(&mut editor, &uri, "double 0: was 0, now 1");
    for name in ["main", "main..."] {
        assert_eq!(
            editor.shown_message(),
            format!("samewise: edits are compared with {name}")
        );
    }
    editor.command("setBaseline", &["--all"]);
    assert!(editor.shown_message().contains("`--all` names no commit"));
    assert_eq!(editor.results[&uri]["baseline"], "main...");
    project.git(&["branch", "--force", "main", "topic"]);
    editor.expect(&uri, &[]);

    editor.write(&uri, &double("5"));
    editor.command("setBaseline", &[]);
    let question = editor.take("window/showMessageRequest");
    editor.client.reply(&question, json!({"title": "From now"}));
    editor.expect(&uri, &[]);
    editor.write(&uri, &double("6"));
    assert_eq!(
        hints(&mut editor, &uri)[0]["label"],
        "double 0: was 5, now 6"
    );
    project.commit();
    expect_hint(&mut editor, &uri, "double 0: was 1, now 6");
}

#[test]
fn from_now_holds_files_that_are_opened_later() {
    let project = Project::committed(&[("App.hs", APP), ("Maths.hs", &double(ORIGINAL))]);
    project.write("Maths.hs", double(SLIP));
    let mut editor = Editor::start(&[&project]);
    editor.command("setBaseline", &["now"]);
    editor.shown_message();
    editor.command("checkWorkspace", &[]);
    assert!(
        editor
            .shown_message()
            .to_lowercase()
            .contains("no function changed")
    );
    project.write("Maths.hs", double(OTHER_SLIP));
    let app = editor.open(&project, "App.hs");
    expect_hint(&mut editor, &app, "quadruple 0: was 3, now 21");
}

#[test]
fn two_functions_are_compared() {
    let more = "twice, near, spelt :: Int -> Int\ntwice n = n + n\nnear n = if n == 3 then 0 else twice n\n\
        spelt n = read (show n) * 2\n(<+>) :: Int -> Int\n(<+>) = abs\nname :: String\nname = \"\"\ngeneral :: Num a => a -> a\ngeneral n = n + n\n";
    let other =
        "module Other (four) where\nfour, double :: Int -> Int\nfour n = 4 * n\ndouble n = n\n";
    let project = Project::committed(&[
        ("App.hs", APP),
        ("Maths.hs", &(double(ORIGINAL) + more)),
        ("Other.hs", other),
    ]);
    let mut editor = Editor::start(&[&project]);
    let mut said = String::new();
    for names in [
        ["Maths.double", "twice"],
        ["twice", "near"],
        ["twice", "spelt"],
        ["quadruple", "four"],
        ["twice", "quadruple"],
        ["Maths.double", "Other.double"],
        ["(<+>)", "twice"],
        ["general", "twice"],
        ["twice", "name"],
        ["double", "twice"],
        ["twice", "absent"],
    ] {
        editor.command("compare", &names);
        said += &format!("{}\n", editor.shown_message());
    }
    insta::with_settings!({filters => vec![(r"on [\d,]+ inputs", "on N inputs")]}, { insta::assert_snapshot!(said) });
    assert_eq!(
        editor.command("compare", &["twice"]),
        "samewise.compare takes the names of two functions"
    );
    let listed = editor.request(
        "samewise/functions",
        json!({"uri": uri(&project.path("Other.hs"))}),
    );
    assert_eq!(listed[0]["qualified"], "Other.double");
}

#[test]
fn the_workspace_check_covers_every_root_and_files_that_are_not_open() {
    let (first, second) = (
        Project::committed(&[("App.hs", APP), ("Maths.hs", &double(ORIGINAL))]),
        maths(),
    );
    second.write("Maths.hs", double(SAME));
    let mut editor = Editor::start(&[&first]);
    let folder = json!([{"uri": uri(&second.path("")), "name": "second"}]);
    editor.client.notify(
        "workspace/didChangeWorkspaceFolders",
        json!({"event": {"added": folder, "removed": []}}),
    );
    let maths = editor.open(&first, "Maths.hs");
    editor.write(&maths, &double(SLIP));
    editor.command("checkWorkspace", &[]);
    assert_eq!(
        editor.shown_message(),
        "samewise: 3 functions changed: 2 differ, 1 proved"
    );
    let [app, other] = [first.path("App.hs"), second.path("Maths.hs")].map(|it| uri(&it));
    let published = editor
        .take_if(|it| it["params"]["uri"] == app && it["params"]["diagnostics"][0].is_object());
    assert_eq!(
        published["params"]["diagnostics"][0]["message"],
        "`quadruple 0` differs: was 0, now 3"
    );

    editor.write(&maths, &double(OTHER_SLIP));
    editor.until(|it| it.titles(&app) == ["quadruple: paused"]);
    editor.client.notify(
        "textDocument/didSave",
        json!({"textDocument": {"uri": maths}}),
    );
    expect_hint(&mut editor, &app, "quadruple 0: was 0, now 21");
    editor.write(&maths, &double(ORIGINAL));
    editor.expect(&app, &[]);
    first.write("Maths.hs", double(SLIP));
    editor.close(&maths);
    editor.open(&first, "Maths.hs");
    expect_hint(&mut editor, &app, "quadruple 0: was 0, now 3");
    editor.open(&first, "App.hs");
    editor.close(&app);
    assert_eq!(editor.settled(&app), ["quadruple: differs · via double"]);

    editor.client.notify(
        "workspace/didChangeWorkspaceFolders",
        json!({"event": {"added": [], "removed": folder}}),
    );
    editor.until_results(&other, |it| it["state"] == "closed");
}
