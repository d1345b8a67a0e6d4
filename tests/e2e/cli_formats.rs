//! The formats for CI, and the files that `--sarif` and `--summary` write.

use serde_json::{Value, json};

use crate::body::*;
use crate::support::project::Project;
use crate::support::run::Running;
use crate::{double, maths, steady};

const FILES: [&str; 2] = ["--sarif=out.sarif", "--summary=out.md"];

fn sarif_run(log: &str) -> Value {
    serde_json::from_str::<Value>(log).unwrap()["runs"][0].take()
}

#[test]
fn one_run_gives_annotations_sarif_and_a_summary() {
    let _steady = steady();
    let project = Project::committed(&[("my src/Maths.hs", &double(ORIGINAL))]);
    project.write("my src/Maths.hs", double(SLIP) + "\nnew = 'a'\n");
    project.write("out.sarif", "stale ".repeat(9_000));
    project.write("out.md", "An earlier step");
    let output = project.run(&["check", "--format=github", FILES[0], FILES[1]]);
    insta::assert_snapshot!(output.exits(1).stdout, @r"
    ::error file=my src/Maths.hs,line=3,title=differs%3A double::differs: double (my src/Maths.hs:3)%0AThe two versions return different values.%0A%0A  input    double 0%0A  old      0%0A  new      1%0A%0ABoth were run on this input with GHC.
    added      new  my src/Maths.hs:6

    2 functions changed since HEAD: 1 differs, 1 added (TIME)
    ");
    insta::assert_snapshot!(project.read("out.md"), @r"
    An earlier step

    ### samewise: behaviour changed

    2 functions changed since HEAD: 1 differs, 1 added.

    **differs** `double` in `my src/Maths.hs:3`

        The two versions return different values.

          input    double 0
          old      0
          new      1

        Both were run on this input with GHC.

    <details><summary>1 result failing nothing</summary>

    **added** `new` in `my src/Maths.hs:6`

    </details>
    ");
    let results = &sarif_run(&project.read("out.sarif"))["results"];
    assert_eq!(results.as_array().unwrap().len(), 1);
    assert_eq!(
        results[0]["locations"][0]["physicalLocation"],
        json!({
            "artifactLocation": {"uri": "my%20src/Maths.hs"},
            "region": {"startLine": 3, "endLine": 3, "startColumn": 1, "endColumn": 7},
        })
    );
}

#[test]
fn a_fingerprint_outlasts_edits_and_an_accepted_change_is_a_note() {
    let project = maths();
    let result = |status| {
        let output = project.run(&["check", "--format=sarif"]).exits(status);
        sarif_run(&output.stdout)["results"][0].take()
    };
    project.write("Maths.hs", double(SLIP));
    let first = result(1);
    project.write(
        "Maths.hs",
        format!("-- Moved down.\n{}", double(OTHER_SLIP)),
    );
    project.run(&["accept", "double"]).exits(0);
    let second = result(0);
    assert_eq!([&first["level"], &second["level"]], ["error", "note"]);
    for result in [first, second] {
        assert_eq!(
            result["partialFingerprints"],
            json!({"fileAndFunction/v1": "Maths.hs:double"})
        );
    }
}

#[test]
fn a_compile_error_is_placed_and_exits_alike_in_every_format() {
    let project = Project::plain();
    project.write("Old.hs", double(ORIGINAL));
    project.write("New.hs", double(BROKEN));
    let new = project.path("New.hs");
    for (format, words) in [
        ("text", "unchecked  "),
        ("json", r#""verdict":"unchecked""#),
        ("sarif", r#"{"uri":"New.hs"}"#),
        ("github", "::error file=New.hs,line=4,"),
        ("markdown", "**unchecked** `New.hs`"),
    ] {
        let output = project.run(&["--format", format, "diff", "Old.hs", new.to_str().unwrap()]);
        let stdout = output.exits(3).stdout;
        assert!(stdout.contains(words), "{format}: {stdout}");
    }
}

#[test]
fn a_bad_report_path_is_refused_before_ghc_is_sought() {
    let project = maths();
    project.write("Maths.hs", double(SLIP));
    let without_ghc = project.path_with_only(&["git"]);
    for (flags, words) in [
        (
            "--sarif no/out.sarif",
            "cannot write the report to no/out.sarif",
        ),
        ("--summary .git", "cannot write the report to .git"),
        ("--sarif Maths.hs", "it is a Haskell file"),
        ("--summary -", "use --format"),
        ("--sarif out --summary ./out", "the same file"),
    ] {
        let mut check = project.samewise(&["check"]);
        check.args(flags.split(' ')).env("PATH", &without_ghc);
        Running::start(&mut check).finish().refuses(words);
    }
    assert_eq!(project.read("Maths.hs"), double(SLIP));
}

#[test]
fn a_run_that_ends_early_says_so_in_its_files() {
    let project = maths();
    let output = project.run(&["check", "--base=nowhere", FILES[0], FILES[1]]);
    output.refuses("nowhere");
    let log = sarif_run(&project.read("out.sarif"));
    assert_eq!(log["invocations"][0]["executionSuccessful"], false);
    assert!(
        project
            .read("out.md")
            .starts_with("### samewise: could not run")
    );
}

#[test]
fn other_commands_refuse_what_they_cannot_honour() {
    let project = maths();
    for (line, words) in [
        ("doctor --format sarif", "prints only text or json"),
        ("--format text batch -", "prints only json"),
        ("lsp --format json", "takes no --format"),
        ("accept double --sarif out", "only for check and diff"),
        ("--summary out doctor", "only for check and diff"),
        ("--json check --format github", "another format"),
    ] {
        project
            .run(&line.split(' ').collect::<Vec<_>>())
            .refuses(words);
    }
    assert!(!project.path("out").exists());
}
