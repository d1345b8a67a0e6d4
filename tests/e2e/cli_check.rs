//! `samewise check`: which files it compares, and with what.

use crate::body::*;
use crate::support::project::Project;
use crate::support::run::Running;
use crate::{APP, CALLER, double, maths, steady};

fn verdicts(project: &Project, args: &[&str], status: i32) -> Vec<String> {
    project
        .run(&[&["check", "--json"], args].concat())
        .exits(status)
        .verdicts()
}

#[test]
fn an_edit_is_reported_with_its_callers_and_nothing_is_written() {
    let _steady = steady();
    let project = Project::committed(&[("src/Maths.hs", &(double(ORIGINAL) + CALLER))]);
    project.write("src/Maths.hs", double(SLIP) + CALLER);
    insta::assert_snapshot!(project.run(&["check"]).exits(1).stdout, @r"
    differs    double  src/Maths.hs:3
      The two versions return different values.

        input    double 0
        old      0
        new      1

      Both were run on this input with GHC.

    differs    sextuple  src/Maths.hs:6
      The two versions return different values.

        input    sextuple 0
        old      0
        new      3

      Both were run on this input with GHC.
      It changed through double.

    2 functions changed since HEAD: 2 differ (TIME)
    ");
    assert_eq!(
        project.git(&["status", "--short", "--ignored"]),
        " M src/Maths.hs\n"
    );
    project.assert_no_scratch_left();
}

#[test]
fn no_changed_haskell_needs_no_ghc() {
    let _steady = steady();
    let project = maths();
    project.write("README", "Changed");
    let mut check = project.samewise(&["check"]);
    let output = Running::start(check.env("PATH", project.path_with_only(&["git"]))).finish();
    insta::assert_snapshot!(output.exits(0).stdout, @"No function changed since HEAD (TIME)");
}

#[test]
fn a_file_whose_import_changed_is_checked() {
    let unrelated = "module Other where\n\nother :: Int\nother = oops\n";
    let project = Project::committed(&[
        ("src/App.hs", APP),
        ("src/Maths.hs", &double(ORIGINAL)),
        ("src/Other.hs", unrelated),
    ]);
    project.write("src/Maths.hs", double(SLIP));
    let both = [
        "src/App.hs quadruple differs",
        "src/Maths.hs double differs",
    ];
    assert_eq!(verdicts(&project, &["--jobs", "2"], 1), both);
    assert_eq!(verdicts(&project, &["src/App.hs"], 1), both[..1]);
}

#[test]
fn paths_are_taken_from_the_current_folder_and_shown_from_the_root() {
    let original = double(ORIGINAL);
    let project = Project::committed(&[("a/Maths.hs", &original), ("ab/Maths.hs", &original)]);
    project.write("a/Maths.hs", double(SLIP));
    project.write("ab/Maths.hs", double(SLIP));
    let from_a = |paths: &[&str]| {
        let mut check = project.samewise(&[&["--json", "check"], paths].concat());
        Running::start(check.current_dir(project.path("a")))
            .finish()
            .exits(1)
            .verdicts()
    };
    assert_eq!(from_a(&["."]), ["a/Maths.hs double differs"]);
    assert_eq!(from_a(&["../ab/Maths.hs"]), ["ab/Maths.hs double differs"]);
    assert_eq!(from_a(&[]).len(), 2);
}

#[test]
fn another_base() {
    let project = maths();
    project.write("Maths.hs", double(SLIP));
    project.commit();
    assert!(verdicts(&project, &[], 0).is_empty());
    assert_eq!(
        verdicts(&project, &["--base", "HEAD~"], 1),
        ["Maths.hs double differs"]
    );
}

#[test]
fn new_and_deleted_files_are_listed_and_ignored_ones_are_not() {
    let project = Project::committed(&[("Maths.hs", &double(ORIGINAL)), (".gitignore", "build\n")]);
    project.remove("Maths.hs");
    project.write(
        "Fresh.hs",
        "module Fresh where\n\nfresh :: Bool\nfresh = True\n",
    );
    project.write("build/Maths.hs", double(SLIP));
    assert_eq!(
        verdicts(&project, &[], 0),
        ["Fresh.hs fresh added", "Maths.hs double removed"]
    );
    assert_eq!(
        verdicts(&project, &["Maths.hs"], 0),
        ["Maths.hs double removed"]
    );
    project
        .run(&["check", "build/Maths.hs"])
        .refuses("git ignores it");
}

#[test]
fn before_the_first_commit_everything_is_added() {
    let project = Project::unborn();
    project.write("Maths.hs", double(ORIGINAL));
    assert_eq!(verdicts(&project, &[], 0), ["Maths.hs double added"]);
}

#[test]
fn a_moved_file_is_followed_whether_staged_or_not() {
    let project = maths();
    project.remove("Maths.hs");
    project.write("src/Sums.hs", double(SLIP).replace("Maths", "Sums"));
    assert_eq!(verdicts(&project, &[], 1), ["src/Sums.hs double differs"]);
    project.git(&["add", "--all"]);
    assert_eq!(
        verdicts(&project, &["src"], 1),
        ["src/Sums.hs double differs"]
    );
}

#[test]
fn an_ignored_import_serves_both_versions() {
    let maths = double(ORIGINAL);
    let project = Project::committed(&[
        ("App.hs", APP),
        ("Maths.hs", &maths),
        (".gitignore", "Maths.hs\n"),
    ]);
    project.write("App.hs", APP.replace("(double x)", "x"));
    assert_eq!(verdicts(&project, &[], 1), ["App.hs quadruple differs"]);
}

#[test]
fn a_link_out_of_the_repository_is_not_read() {
    let project = Project::committed(&[("App.hs", APP)]);
    std::fs::write(project.outside("Maths.hs"), double(ORIGINAL)).unwrap();
    std::os::unix::fs::symlink(project.outside("Maths.hs"), project.path("Maths.hs")).unwrap();
    project.commit();
    project.write("App.hs", APP.replace("(double x)", "x"));
    let output = project.run(&["check"]).exits(3);
    assert!(output.stdout.contains("does not compile"), "{output:?}");
}

#[test]
fn a_file_that_does_not_compile_leaves_the_others_checked() {
    let original = double(ORIGINAL);
    let project = Project::committed(&[("a/Maths.hs", &original), ("b/Maths.hs", &original)]);
    project.write("a/Maths.hs", double(BROKEN));
    project.run(&["check"]).exits(3);
    project.run(&["check", "--allow-unchecked"]).exits(0);

    project.write("b/Maths.hs", double(SLIP));
    let output = project.run(&["check", "--json"]).exits(1);
    let results = output.json();
    assert_eq!(
        [&results[0]["verdict"], &results[1]["verdict"]],
        ["unchecked", "differs"]
    );
    assert!(
        results[0]["reason"]
            .as_str()
            .unwrap()
            .contains("does not compile")
    );
    assert!(
        output
            .stderr
            .contains("the new version does not compile: a/Maths.hs:4:12")
    );
}

#[test]
fn awkward_files_give_the_same_result_as_a_clean_one() {
    let files = |body: &str| {
        let clean = double(body);
        let literate: String = clean.lines().map(|line| format!("> {line}\n")).collect();
        [
            ("-dash/Maths.hs", clean.clone().into_bytes()),
            ("bom/Maths.hs", format!("\u{feff}{clean}").into()),
            ("crlf/Maths.hs", clean.replace('\n', "\r\n").into()),
            (
                "latin1/Maths.hs",
                [clean.as_bytes(), b"-- caf\xe9\n"].concat(),
            ),
            ("line\nbreak/Maths.hs", clean.clone().into()),
            ("literate/Maths.lhs", format!("{literate}\nProse.\n").into()),
            ("tabs/Maths.hs", clean.replace(" = ", "\t=\n\t").into()),
            ("with space/数学 é.hs", clean.replace('x', "ξ").into()),
        ]
    };
    let project = Project::unborn();
    files(ORIGINAL)
        .iter()
        .for_each(|(path, bytes)| project.write(path, bytes));
    project.commit();
    files(SLIP)
        .iter()
        .for_each(|(path, bytes)| project.write(path, bytes));

    let output = project.run(&["check", "--json"]).exits(1);
    assert_eq!(
        output.verdicts(),
        files(SLIP).map(|(path, _)| format!("{path} double differs"))
    );
    for result in output.json() {
        assert_eq!(result["line"], 3, "{result}");
        assert_eq!(result["counterexample"]["call"], "double 0", "{result}");
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let path = "\u{1b}[31m/Maths.hs";
    let project = Project::committed(&[(path, &double(ORIGINAL))]);
    project.write(path, double(r#"error "\ESC[2J\a\x9b""#));
    let runs = [
        &["check"][..],
        &["check", "--json"],
        &["check", "--base", "\u{1b}[2J"],
    ];
    for output in runs.map(|args| project.run(args)) {
        let text = output.stdout + &output.stderr;
        assert!(text.contains("[2J"), "{text}");
        assert!(
            !text.contains(|c: char| c.is_control() && c != '\n'),
            "{text:?}"
        );
    }
}

#[test]
fn what_cannot_be_compared_is_refused_with_the_cause() {
    let project = maths();
    project.write("notes.txt", "");
    for revision in ["nope", "--output=written", "^HEAD", "HEAD:Maths.hs", ""] {
        let words = format!("`{revision}` names no commit");
        project.run(&["check", "--base", revision]).refuses(&words);
    }
    assert!(!project.path("written").exists());
    project
        .run(&["check", "Gone.hs"])
        .refuses("Gone.hs: no such file or folder");
    project
        .run(&["check", "notes.txt"])
        .refuses("notes.txt is not a .hs or .lhs file");
    project
        .run(&["check", ".."])
        .refuses("outside the repository");
    Project::plain()
        .run(&["check"])
        .refuses("is not in a git work tree");
}
