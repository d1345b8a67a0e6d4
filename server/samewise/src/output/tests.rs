//! Every message that can be made without running GHC. The end-to-end tests hold the rest.

use std::time::Duration;

use samewise_check::{
    Change, Checked, CompileError, Finding, Note, Obstacle, Place, Side, SourceLine, Tests, Verdict,
};

use super::json::JsonResult;
use super::terminal;
use super::wording::Failure;
use crate::json_lines;

const FILE: &str = "src/Cart.hs";
const SOURCE: &str = "module Cart where\n\nprice :: Int -> IO ()\n";

pub fn checked(verdict: Verdict) -> Checked {
    Checked {
        internal: false,
        verdict,
        unproved: None,
        notes: vec![],
        assumes: vec![],
        elapsed: Duration::from_millis(31),
        id: "id".into(),
        unreached: vec![],
        outline: Default::default(),
        accepted: false,
        liquid: None,
        proof_path: None,
        edited: true,
        causes: vec!["price".into()],
    }
}

pub fn price(change: Change) -> Finding {
    Finding {
        function: "price".into(),
        place: Place {
            line: 3,
            start: 0,
            end: 5,
        },
        change,
    }
}

pub fn judged(checked: Checked) -> Finding {
    price(Change::Checked(Box::new(checked)))
}

fn both_ways(file: &str, source: &str, finding: &Finding) -> String {
    console::set_colors_enabled(false);
    let json = json_lines::format(&JsonResult::of_finding(file, finding, &[]));
    format!("{}\n{json}\n\n", terminal::finding(file, source, finding))
}

fn all(findings: impl IntoIterator<Item = Finding>) -> String {
    findings
        .into_iter()
        .map(|finding| both_ways(FILE, SOURCE, &finding))
        .collect()
}

#[test]
fn listed() {
    let changes = [
        Change::Added,
        Change::Removed,
        Change::Renamed {
            from: "cost".into(),
        },
    ];
    insta::assert_snapshot!(all(changes.map(price)));
}

#[test]
fn tested() {
    let mut tests = Tests {
        inputs: 12_000,
        inconclusive: 4,
        ..Tests::default()
    };
    (tests.old.reached, tests.old.total) = (3, 3);
    (tests.new.reached, tests.new.total) = (3, 5);
    let with_everything = Checked {
        notes: vec![
            Note::Cost {
                call: "price 30".into(),
                old_bytes: 2_400,
                new_bytes: 310_000_000,
            },
            Note::Type {
                old: "Int -> Int".into(),
                new: "Num a => a -> a".into(),
            },
            Note::Optimisation {
                uses: vec!["realToFrac".into(), "assert".into()],
            },
        ],
        assumes: vec!["n >= 0".into()],
        unreached: vec![SourceLine {
            line: 7,
            text: "| n > limit = 0".into(),
        }],
        edited: false,
        causes: vec!["discount".into(), "Item".into()],
        ..checked(Verdict::Tested(tests))
    };
    let plain = checked(Verdict::Tested(Tests {
        inputs: 2,
        ..Tests::default()
    }));
    insta::assert_snapshot!(all([plain, with_everything].map(judged)));
}

#[test]
fn unchecked() {
    let obstacles = [
        Obstacle::Io,
        Obstacle::TypesDiffer {
            old: "Int -> Int".into(),
            new: "Bool -> Int".into(),
        },
        Obstacle::CannotGenerate {
            type_name: "Handle".into(),
        },
        Obstacle::CannotCompare {
            type_name: "IORef Int".into(),
        },
        Obstacle::NoInstance {
            constraints: "Shape a".into(),
        },
        Obstacle::BadAssumption {
            condition: "m > 0".into(),
            message: "Not in scope:\n  m".into(),
        },
        Obstacle::NothingAssumed,
        Obstacle::NotReached { inputs: 900 },
        Obstacle::AlwaysFails { inputs: 900 },
        Obstacle::NeverAnswers,
        Obstacle::Unconfirmed {
            call: "stamp 0".into(),
        },
        Obstacle::DoesNotCompile {
            definition: "discount".into(),
        },
        Obstacle::Ghc {
            message: "GHC was killed".into(),
        },
    ];
    let io = || checked(Verdict::Unchecked(Obstacle::Io));
    let accepted = Checked {
        accepted: true,
        ..io()
    };
    let unchanged = Checked {
        edited: false,
        causes: vec![],
        ..io()
    };
    let each = obstacles.into_iter().map(Verdict::Unchecked).map(checked);
    insta::assert_snapshot!(all(each.chain([accepted, unchanged]).map(judged)));
}

#[test]
fn failures() {
    console::set_colors_enabled(false);
    let error = |side, position| CompileError {
        side,
        path: FILE.into(),
        position,
        message: "Variable not in scope: m\nPerhaps you meant ‘n’".into(),
        missing: vec![],
    };
    let errors = [error(Side::Old, None), error(Side::New, Some((4, 11)))];
    let failures = [
        Failure::Compile(&errors),
        Failure::Compile(&errors[..1]),
        Failure::Lost("GHC was killed"),
    ];
    let shown = failures.map(|failure| {
        let json = json_lines::format(&JsonResult::of_failure(FILE, failure));
        format!("{}\n{json}\n\n", terminal::failure(FILE, failure))
    });
    insta::assert_snapshot!(shown.concat());
}

#[test]
fn awkward_text() {
    let message = "\u{1b}[2J\u{9b}0m\u{7}\r\u{7f}".to_owned();
    let mut finding = judged(checked(Verdict::Unchecked(Obstacle::Ghc { message })));
    finding.place = Place {
        line: 1,
        start: 9,
        end: 14,
    };
    let shown = both_ways(
        "a\nb.hs",
        "\u{feff}長さ,\t price :: IO () -- \u{1b}[1m\r\n",
        &finding,
    );
    assert!(
        !shown
            .chars()
            .any(|character| character.is_control() && character != '\n')
    );
    insta::assert_snapshot!(shown);
}
