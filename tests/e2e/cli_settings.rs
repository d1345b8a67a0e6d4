//! What a run compares, what it keeps for the next, and `samewise.toml`.

use std::fs;

use crate::body::*;
use crate::cli_project::{check, differences};
use crate::support::project::Project;
use crate::support::run::Running;
use crate::{APP, BRIEF, double, maths};

/// The modules that a check compiles, and what it finds.
fn logged(project: &Project, flags: &[&str]) -> (Vec<String>, Vec<String>) {
    let mut command = project.samewise(&[&["check", "--json", "--jobs=1", BRIEF], flags].concat());
    let output = Running::start(command.env("SAMEWISE_LOG", "debug")).finish();
    let compiled = output
        .stderr
        .lines()
        .filter_map(|it| it.split_once("compiling: compiling "));
    let compiled = compiled
        .map(|it| it.1.to_owned())
        .filter(|it| it != "Reference.hs");
    (compiled.collect(), differences(&output))
}

#[test]
fn only_what_changed_is_compiled_again() {
    let project = Project::committed(&[("Maths.hs", &double(ORIGINAL)), ("App.hs", APP)]);
    project.write("Maths.hs", double(SLIP));
    let (compiled, found) = logged(&project, &[]);
    assert_eq!(compiled, ["Maths.hs", "App.hs", "Maths.hs"]);
    assert_eq!(found, ["quadruple 0 | 0 | 3", "double 0 | 0 | 1"]);
    assert_eq!(logged(&project, &[]), (vec![], found.clone()));
    assert_eq!(logged(&project, &["--no-cache"]), (compiled, found));

    project.write("Maths.hs", double(OTHER_SLIP));
    let (compiled, found) = logged(&project, &[]);
    assert_eq!(compiled, ["Maths.hs"]);
    assert_eq!(found, ["quadruple 0 | 0 | 21", "double 0 | 0 | 7"]);
    project.assert_no_scratch_left();
}

#[test]
fn a_damaged_cache_changes_no_verdict() {
    let project = Project::committed(&[("Maths.hs", &double(ORIGINAL)), ("App.hs", APP)]);
    project.write("Maths.hs", double(SLIP));
    let first = logged(&project, &[]);
    let top = project.git(&["rev-parse", "--show-toplevel"]);
    let name = &blake3::hash(top.trim_end().as_bytes()).to_hex()[..16];
    let cache = samewise_check::cache_folder()
        .unwrap()
        .join("projects")
        .join(name);
    for file in walkdir::WalkDir::new(cache).into_iter().flatten() {
        let mut bytes = fs::read(file.path()).unwrap_or_default();
        if file.file_name() != "core"
            && let Some(byte) = bytes.get_mut(40)
        {
            *byte ^= 1;
            fs::write(file.path(), bytes).unwrap();
        }
    }
    assert_eq!(logged(&project, &[]), first);
}

#[test]
fn staged_changes_are_checked_apart_from_the_rest() {
    let project = Project::committed(&[("Maths.hs", &double(ORIGINAL)), ("App.hs", APP)]);
    project.write("Maths.hs", double(SLIP));
    assert_eq!(logged(&project, &["--staged"]), (vec![], vec![]));
    project.git(&["add", "Maths.hs"]);
    project.write("Maths.hs", double(BROKEN));
    project.remove("App.hs");
    assert_eq!(
        logged(&project, &["--staged"]).1,
        ["quadruple 0 | 0 | 3", "double 0 | 0 | 1"]
    );
}

#[test]
fn three_dots_compare_with_where_the_branch_began() {
    let project = crate::diverged();
    assert_eq!(logged(&project, &["--base=main"]).1, ["double 0 | 7 | 1"]);
    assert_eq!(
        logged(&project, &["--base=main..."]).1,
        ["double 0 | 0 | 1"]
    );

    let origin = format!("file://{}", project.path("").display());
    project.git(&["clone", "--depth=1", &origin, "shallow"]);
    let mut shallow = project.samewise(&["check", "--base=HEAD~"]);
    Running::start(shallow.current_dir(project.path("shallow")))
        .finish()
        .refuses("git fetch --unshallow");
}

#[test]
fn settings_ignore_and_restrict() {
    let project = Project::committed(&[("Maths.hs", &double(ORIGINAL)), ("App.hs", APP)]);
    project.write("Maths.hs", double("abs x * 2"));
    assert_eq!(check(&project).exits(1).verdicts().len(), 2);
    for ignored in ["files = ['A*.hs']", "functions = ['App.quad*']"] {
        project.write(
            "samewise.toml",
            format!("\u{feff}[ignore]\r\n{ignored}\r\n[assume]\r\n'Maths.double' = ['x >= 0']\r\n"),
        );
        let results = check(&project).exits(0).json();
        assert_eq!(results.len(), 1);
        assert_eq!(results[0]["assumes"][0], "x >= 0");
    }
}

#[test]
fn settings_give_budgets_unless_the_command_line_does() {
    let project = maths();
    project.write("Maths.hs", double(UNPROVABLE));
    let inputs = |settings: &str, flags: &[&str]| {
        project.write("samewise.toml", settings);
        let output = project
            .run(&[&["check", "--json"], flags].concat())
            .exits(0);
        output.json()[0]["tests"]["inputs"].as_u64().unwrap()
    };
    // A budget allows at most 9,600 inputs a second, and a batch more.
    assert!(inputs("budget = 0.01", &[]) < 200);
    assert!(inputs("budget = 60\n[budgets]\ndouble = 0.01", &[]) < 200);
    assert!(inputs("[budgets]\ndouble = 60", &["--budget=0.01"]) < 200);
}

#[test]
fn bad_settings_are_refused() {
    let project = maths();
    for (settings, cause) in [
        ("ghc = './evil'", "unknown field `ghc`"),
        ("budget = -1", "`budget`: expected a number"),
        ("[ignore]\nfiles = ['[']", "unclosed"),
    ] {
        project.write("samewise.toml", settings);
        project.run(&["check"]).refuses(cause);
    }
}
