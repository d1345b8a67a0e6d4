//! Lenses, hints, hover and the side-by-side texts.

use serde_json::{Value, json};

use crate::body::*;
use crate::support::editor::Editor;
use crate::support::project::Project;
use crate::{APP, CALLER, double};

/// `line title` for each.
pub fn lenses(editor: &mut Editor, uri: &str) -> Vec<String> {
    let lenses = editor.ask("codeLens", uri, json!({}));
    let describe = |it: &Value| {
        format!(
            "{} {}",
            it["range"]["start"]["line"],
            it["command"]["title"].as_str().unwrap()
        )
    };
    lenses.as_array().unwrap().iter().map(describe).collect()
}

pub fn hints(editor: &mut Editor, uri: &str) -> Value {
    let range = json!({"start": {"line": 0, "character": 0}, "end": {"line": 999, "character": 0}});
    editor.ask("inlayHint", uri, json!({"range": range}))
}

fn hover(editor: &mut Editor, uri: &str, line: u32, character: u32) -> String {
    let reply = editor.ask(
        "hover",
        uri,
        json!({"position": {"line": line, "character": character}}),
    );
    reply["contents"]["value"]
        .as_str()
        .unwrap_or_default()
        .into()
}

#[test]
fn a_difference_has_a_lens_a_hint_a_hover_and_two_texts() {
    let project = Project::committed(&[("Maths.hs", &(double(ORIGINAL) + CALLER))]);
    let mut editor = Editor::start(&[&project]);
    let uri = editor.open(&project, "Maths.hs");
    editor.write(&uri, &(double(SLIP) + CALLER));
    assert_eq!(
        lenses(&mut editor, &uri),
        ["2 samewise: differs", "5 samewise: differs · via double"]
    );
    let hint = json!({"label": "double 0: was 0, now 1", "position": {"line": 2, "character": 20}, "paddingLeft": true});
    assert_eq!(hints(&mut editor, &uri)[0], hint);
    for method in ["workspace/codeLens/refresh", "workspace/inlayHint/refresh"] {
        editor.take(method);
    }

    let shown = hover(&mut editor, &uri, 3, 2);
    assert!(
        shown.starts_with("**samewise: differs** · against HEAD"),
        "{shown}"
    );
    assert!(
        shown.contains("```haskell\ninput  double 0\nold    0\nnew    1\n```"),
        "{shown}"
    );
    assert_eq!(hover(&mut editor, &uri, 3, 11), "");

    let versions = editor.request(
        "samewise/versions",
        json!({"uri": uri, "function": "sextuple"}),
    );
    let text = |body, outcome| {
        format!(
            "{}\ndouble :: Int -> Int\ndouble x = {body}\n\n>>> sextuple 0\n{outcome}\n",
            &CALLER[1..]
        )
    };
    assert_eq!(
        [&versions["old"], &versions["new"]],
        [&text(ORIGINAL, 0), &text(SLIP, 3)]
    );
    editor.command("show", &[&uri, "double"]);
    assert_eq!(
        editor.shown_message(),
        "samewise: `double`: differs. double 0: was 0, now 1."
    );
}

#[test]
fn hover_gives_a_proofs_lemmas_and_the_lines_that_testing_did_not_reach() {
    let module = |reverse, zero| {
        format!(
            "module M where\nrev :: [a] -> [a]\n{reverse}\ncode :: Int -> Int\ncode n\n  \
             | length (show n) > 30 =\n      if even n then 1 else 2\n  | otherwise = n + {zero}\n"
        )
    };
    let project = Project::committed(&[(
        "M.hs",
        &module("rev [] = []; rev (x : xs) = rev xs ++ [x]", "0"),
    )]);
    let mut editor = Editor::start(&[&project]);
    editor.configure(json!({"budget": 3}));
    let uri = editor.open(&project, "M.hs");
    let edited = module(
        "rev = go [] where { go a [] = a; go a (x : xs) = go (x : a) xs }",
        "read \"0\"",
    );
    let titles = editor.write(&uri, &edited);
    assert_eq!(titles[0], "rev: proved by induction");
    assert!(
        titles[1].ends_with("inputs · some code not reached"),
        "{titles:?}"
    );
    assert!(hover(&mut editor, &uri, 1, 0).contains("\nlemma  "));
    let shown = hover(&mut editor, &uri, 3, 0);
    assert!(
        shown.contains("```haskell\nline 7 if even n then 1 else 2\n```"),
        "{shown}"
    );

    // The same number of inputs shows that the verdict was recalled, and its line has moved.
    assert_eq!(
        editor.write(&uri, &edited.replace("where\nrev", "where\n\nrev")),
        titles
    );
    assert!(hover(&mut editor, &uri, 4, 0).contains("line 8 if even"));
}

#[test]
fn no_verdict_outlasts_an_edit_to_its_function_or_to_an_import() {
    let project = Project::committed(&[("App.hs", APP), ("Maths.hs", &double(ORIGINAL))]);
    let mut editor = Editor::start(&[&project]);
    let [app, maths] = ["App.hs", "Maths.hs"].map(|it| editor.open(&project, it));
    editor.write(&maths, &double(SAME));
    editor.expect(&app, &["quadruple: proved by arithmetic · via double"]);

    editor.configure(json!({"debounceMs": 60_000}));
    editor.type_in(&maths, &format!("\n{}", double(SAME)));
    editor.type_in(&maths, &format!("\n{}", double(SLIP)));
    assert_eq!(lenses(&mut editor, &maths), ["3 samewise: checking…"]);
    assert_eq!(lenses(&mut editor, &app), ["4 samewise: checking…"]);
    assert_eq!(hover(&mut editor, &maths, 3, 0), "");
    assert_eq!(editor.actions(&maths, "double ::"), [] as [Value; 0]);

    editor.configure(json!({"debounceMs": 0}));
    assert_eq!(editor.settled(&maths), ["double: differs"]);
    assert_eq!(
        editor.write(&maths, &double(BROKEN).replace("module", "\nmodule")),
        ["double: not checked"]
    );
    assert_eq!(editor.results[&maths].get("problem"), None);
    assert_eq!(editor.write(&maths, &double(ORIGINAL)), [""; 0]);
}

#[test]
fn a_recalled_verdict_goes_when_anything_under_it_changes() {
    let module = |field, limit, body| {
        format!(
            "module M where\nnewtype N = N {field}\nlimit :: Bool\nlimit = {limit}\nf :: N -> Bool\nf (N n) = {body}\n"
        )
    };
    let project = Project::committed(&[("M.hs", &module("Integer", "True", "limit"))]);
    let mut editor = Editor::start(&[&project]);
    let uri = editor.open(&project, "M.hs");
    let body = "limit && n + 1 > n";
    assert_eq!(
        editor.write(&uri, &module("Integer", "True", body)),
        ["f: proved by arithmetic"]
    );
    assert_eq!(
        editor.write(&uri, &module("Integer", "False", body)),
        ["limit: differs", "f: differs"]
    );
    let titles = editor.write(&uri, &module("Int", "True", body));
    assert!(titles[0].starts_with("f: unchecked"), "{titles:?}");
}

#[test]
fn a_file_that_cannot_be_checked_says_why() {
    let project = Project::committed(&[("App.hs", APP)]);
    let mut editor = Editor::start(&[&project]);
    let uri = editor.open(&project, "App.hs");
    assert_eq!(editor.results[&uri]["state"], "blocked");
    let lens = &lenses(&mut editor, &uri)[0];
    assert!(
        lens.starts_with("0 samewise: not checked: the old version does not compile: App.hs:3"),
        "{lens}"
    );
    editor.command("show", &[&uri]);
    assert!(editor.shown_message().contains("Maths"));
}

#[test]
fn a_proof_does_not_wait_for_another_functions_long_search() {
    let module =
        |slow, body| format!("slow, double :: Int -> Int\nslow x = {slow}\ndouble x = {body}\n");
    let project = Project::committed(&[("Main.hs", &module(ORIGINAL, ORIGINAL))]);
    let mut editor = Editor::start(&[&project]);
    editor.configure(json!({"budget": 3600}));
    let uri = editor.open(&project, "Main.hs");
    editor.type_in(&uri, &module(UNPROVABLE, SAME));
    editor.until(|it| it.titles(&uri) == ["slow: checking…", "double: proved by arithmetic"]);
}

#[test]
fn a_verdict_on_an_abstract_type_is_not_recalled_when_its_other_functions_change() {
    let module = |step, size| {
        format!(
            "module A (S, new, inc, size) where\ndata S = S Int Int\nnew = S 0 0\ninc (S a b) = S (a + 1) {step}\nsize (S a b) = {size}\n"
        )
    };
    let project = Project::committed(&[("A.hs", &module("b", "a"))]);
    let mut editor = Editor::start(&[&project]);
    let uri = editor.open(&project, "A.hs");
    assert!(editor.write(&uri, &module("b", "a + b"))[0].starts_with("size: tested"));
    assert_eq!(
        editor.write(&uri, &module("(b + 1)", "a + b")),
        ["inc: differs", "size: differs"]
    );
}

#[test]
fn a_hint_skips_what_long_outcomes_share() {
    let module = |end| format!("report :: String\nreport = \"Orders of the day: {end}\"\n");
    let project = Project::committed(&[("M.hs", &module(1))]);
    let mut editor = Editor::start(&[&project]);
    let uri = editor.open(&project, "M.hs");
    editor.write(&uri, &module(2));
    assert_eq!(
        hints(&mut editor, &uri)[0]["label"],
        "report: was … day: 1\", now … day: 2\""
    );
}
