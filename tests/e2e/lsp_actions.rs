//! The code actions that change a file or a search.

use serde_json::{Value, json};

use crate::body::*;
use crate::double;
use crate::lsp_inline::hints;
use crate::support::editor::Editor;
use crate::support::project::Project;

pub fn edited(path: &str, old: &str, new: &str) -> (Project, Editor, String) {
    let project = Project::committed(&[(path, old)]);
    let mut editor = Editor::start(&[&project]);
    let uri = editor.open(&project, path);
    editor.write(&uri, new);
    (project, editor, uri)
}

pub fn half(operator: &str) -> String {
    format!("module Maths where\n\n-- | Rounds.\nhalf :: Int -> Int\nhalf n = n `{operator}` 2\n")
}

#[test]
fn each_verdict_offers_what_suits_it() {
    let (_project, mut editor, uri) = edited("Maths.hs", &half("div"), &half("quot"));
    let titles = |editor: &mut Editor, code| {
        let describe = |it: &Value| {
            format!(
                "{} {}",
                it["kind"].as_str().unwrap(),
                it["title"].as_str().unwrap()
            )
        };
        Vec::from_iter(editor.actions(&uri, code).iter().map(describe)).join("\n")
    };
    let mut all = vec![titles(&mut editor, "half n")];
    assert_eq!(titles(&mut editor, "module"), "");
    for body in ["`div` (1 + 1)", "`div` read \"2\""] {
        editor.write(&uri, &half("div").replace("`div` 2", body));
        all.push(titles(&mut editor, "half ::"));
    }
    insta::assert_snapshot!(all.join("\n\n"));
}

#[test]
fn restoring_gives_back_the_very_text() {
    let instance = |body| {
        format!(
            "module M where\ndata T = T\ninstance Show T where\n  show _ = {body}\n  showList _ = id\n"
        )
    };
    let (old, new) = (
        "f :: Int -> Int\nf 0 = 1\n-- 𝕕\nf n = g n\n  where g = (+ 1)\n",
        "f n = n + (2 :: Int)\n",
    );
    let literate = |code: &str| {
        format!(
            "Prose.\n\n{}",
            String::from_iter(code.lines().map(|it| format!("> {it}\n")))
        )
    };
    let saved_on_windows =
        |code: &str| format!("\u{feff}{}", code.trim_end().replace('\n', "\r\n"));
    for (path, old, new, code) in [
        ("M.hs", old.into(), new.into(), "f n"),
        ("M.hs", new.into(), old.into(), "f 0"),
        ("M.lhs", literate(old), literate(new), "f n"),
        (
            "M.hs",
            saved_on_windows(old),
            saved_on_windows(&format!("f :: Int -> Int\n{new}")),
            "f n",
        ),
        ("M.hs", instance("\"a\""), instance("\n    \"b\""), "show _"),
        (
            "M.hs",
            "f :: Int\nf = g\n\ng :: Int\ng = h\n\nh = 1\n".into(),
            "f :: Int\nf = 2\n".into(),
            "f =",
        ),
        (
            "M.hs",
            "(<+>), g :: Int -> Int -> Int\na <+> _ = a\ng = (+)\n".into(),
            "(<+>), g :: Int -> Int -> Int\n(<+>) _ b = b\ng = (+)\n".into(),
            "_ b",
        ),
    ] {
        let (_project, mut editor, uri) = edited(path, &old, &new);
        editor.apply(&uri, code, "Restore");
        assert_eq!(editor.texts[&uri], old);
    }
}

#[test]
fn an_assume_rules_the_counterexample_out() {
    let (_project, mut editor, uri) = edited("Maths.hs", &half("div"), &half("quot"));
    editor.apply(&uri, "half n", "assume n >= 0");
    assert!(editor.texts[&uri].contains("\n-- samewise: assume n >= 0\n-- | Rounds.\n"));
    assert_eq!(
        editor.settled(&uri),
        ["half: proved by arithmetic · with assumptions"]
    );
}

#[test]
fn the_next_counterexample_is_the_next_smallest_until_there_is_none() {
    let with = |more| double(&format!("if x `elem` [3, 8] then {more} else 0"));
    let (_project, mut editor, uri) = edited("Maths.hs", &with("0"), &with("1"));
    for call in [3, 8, 3] {
        let hint = json!(format!("double {call}: was 0, now 1"));
        editor.until_results(&uri, |it| {
            it["state"] == "done" && it["functions"][0]["hint"] == hint
        });
        editor.apply(&uri, "double x", "next counterexample");
    }
    assert_eq!(
        editor.shown_message(),
        "samewise: found no other counterexample for `double`."
    );
    editor.write(&uri, &with("2"));
    assert_eq!(
        hints(&mut editor, &uri)[0]["label"],
        "double 3: was 0, now 2"
    );
}

#[test]
fn a_longer_search_tries_more_and_outlasts_edits_elsewhere() {
    let (_project, mut editor, uri) = edited("Maths.hs", &double(ORIGINAL), &double(UNPROVABLE));
    let inputs = |results: &Value| {
        let title = results["functions"][0]["title"].as_str().unwrap();
        title
            .replace(|it: char| !it.is_ascii_digit(), "")
            .parse()
            .unwrap_or(0)
    };
    let before: u32 = inputs(&editor.results[&uri]);
    editor.apply(&uri, "double x", "Search longer");
    editor.until_results(&uri, |it| it["state"] == "done" && inputs(it) > before);
    let longer = editor.titles(&uri);
    assert_eq!(
        editor.write(&uri, &format!("-- More.\n{}", double(UNPROVABLE))),
        longer
    );
}

#[test]
fn restoring_brings_back_what_the_old_code_needs() {
    for (old, new) in [
        (
            "infixl 6 <+>\n(<+>) :: Int -> Int -> Int\n(<+>) = (+)\nf :: Int -> Int\nf x = x <+> 2 * 3\n",
            "f :: Int -> Int\nf x = x\n",
        ),
        (
            "import Data.Word\nlo, hi :: Word8\nlo = 200\nhi = 56\nf :: Bool\nf = lo + hi == 0\n",
            "import Data.Word\nf :: Bool\nf = False {- a\n b -}\n",
        ),
        (
            "import Data.List (nub, sort)\nimport qualified Data.Set as S\nf :: [Int] -> Int\nf = S.size . S.fromList . sort\n",
            "import Data.List (nub)\nf :: [Int] -> Int\nf = length\n",
        ),
        (
            "import Data.Char (ord)\nf :: Int\nf = ord 'a'\n",
            "-- | A number.\nf :: Int\nf = 0\n",
        ),
    ] {
        let [old, new] = [old, new].map(|it| format!("module M (f) where\n{it}"));
        let (_project, mut editor, uri) = edited("M.hs", &old, &new);
        editor.apply(&uri, "f ::", "Restore");
        assert_eq!(editor.settled(&uri), [""; 0], "{}", editor.texts[&uri]);
        assert_eq!(
            editor.results[&uri]["state"], "done",
            "{}",
            editor.texts[&uri]
        );
    }
}
