//! The formats for CI: how they look, their limits, and that user text stays text.

use clap::Parser;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use pulldown_cmark::{Event, Tag, TagEnd};
use samewise_check::{
    Change, Checked, CompileError, Finding, Obstacle, Place, Side, Tests, Verdict,
};
use serde_json::Value;

use super::entry::{Entry, Run};
use super::json::JsonResult;
use super::tests::{checked, judged, price};
use super::wording::{self, Failure};
use super::{github, markdown, sarif, terminal};
use crate::args::{Args, Options};
use crate::json_lines;
use crate::tally::{Status, Tally};

const FILE: &str = "my src/50%,a:b#é.hs";
const SOURCE: &str = "\u{feff}module Cart where\r\n\r\n𝑥, (<|>) :: Int\r\n";
const AWKWARD: &str =
    "```\n::error::a ##[group]b\n  :: Int\n</details> @all #1 [a](b) {0} %0A\u{1b}[2J";

fn options(flags: &[&str]) -> Options {
    Args::parse_from([&["samewise", "check"], flags].concat()).options
}

fn stopped_by(message: &str) -> Checked {
    checked(Verdict::Unchecked(Obstacle::Ghc {
        message: message.into(),
    }))
}

fn named(function: &str, finding: Finding) -> Finding {
    let place = Place {
        line: 3,
        start: 7,
        end: 10,
    };
    Finding {
        function: function.into(),
        place,
        ..finding
    }
}

fn run_of(entries: Vec<Entry>, problems: Vec<String>) -> Run {
    let mut tally = Tally::default();
    for entry in &entries {
        match entry.function {
            Some(_) => tally.add(entry.standing),
            None => tally.add_failed_file(),
        }
    }
    Run {
        entries,
        problems,
        tally,
    }
}

fn awkward_run(flags: &[&str]) -> Run {
    let options = options(flags);
    let io = || checked(Verdict::Unchecked(Obstacle::Io));
    let findings = [
        named(
            "`a``b",
            price(Change::Renamed {
                from: "area @Rect".into(),
            }),
        ),
        named("tried", judged(checked(Verdict::Tested(Tests::default())))),
        named(
            "intended",
            judged(Checked {
                accepted: true,
                ..io()
            }),
        ),
        named(
            "private",
            judged(Checked {
                internal: true,
                ..io()
            }),
        ),
        named("<|>", judged(stopped_by(AWKWARD))),
    ];
    let errors = [
        (Side::Old, FILE, 7),
        (Side::New, "Other.hs", 8),
        (Side::New, FILE, 3),
    ]
    .map(|(side, path, line)| CompileError {
        side,
        path: path.into(),
        position: Some((line, 2)),
        message: "Not in scope: ‘m’".into(),
        missing: vec![],
    });
    let mut entries =
        Vec::from(findings.map(|finding| Entry::of_finding(FILE, SOURCE, &finding, &options)));
    entries.push(Entry::of_failure(
        FILE,
        SOURCE,
        Failure::Compile(&errors),
        &options,
    ));
    entries.push(Entry::of_failure(
        "/else where/a\nb.hs",
        "",
        Failure::Lost("GHC was killed"),
        &options,
    ));
    run_of(
        entries,
        vec![wording::problem(
            "a.cabal is broken",
            Some("cabal build"),
            AWKWARD,
        )],
    )
}

fn annotations(run: &Run) -> Vec<String> {
    let problems = run.problems.iter().map(|problem| github::problem(problem));
    problems
        .chain(run.entries.iter().filter_map(github::annotation))
        .collect()
}

fn sarif_run(run: &Run) -> Value {
    serde_json::from_str::<Value>(&sarif::log(run, Status::Undecided)).unwrap()["runs"][0].take()
}

#[test]
fn github() {
    insta::assert_snapshot!(annotations(&awkward_run(&[])).join("\n"));
}

#[test]
fn markdown() {
    insta::assert_snapshot!(markdown::summary(
        &awkward_run(&[]),
        "changed since @{u}",
        Status::Undecided
    ));
}

#[test]
fn sarif() {
    let shown = format!("{:#}", sarif_run(&awkward_run(&[])));
    insta::assert_snapshot!(shown.replace(env!("CARGO_PKG_VERSION"), "VERSION"));
}

#[test]
fn levels_follow_what_fails_the_run() {
    let log = sarif_run(&awkward_run(&["--allow-unchecked", "--require-proof"]));
    let results = log["results"].as_array().unwrap().iter();
    let levels: Vec<_> = results
        .map(|result| format!("{} {}", result["ruleId"], result["level"]))
        .collect();
    insta::assert_snapshot!(levels.join("\n"), @r#"
    "tested" "error"
    "unchecked" "warning"
    "unchecked-file" "warning"
    "unchecked-file" "warning"
    "internal" "note"
    "accepted" "note"
    "#);
}

#[test]
fn a_huge_run_is_cut_to_githubs_limits_from_the_harmless_end() {
    let options = options(&[]);
    let entry = |checked| Entry::of_finding(FILE, SOURCE, &judged(checked), &options);
    let huge = format!("{}\n", "𝑥".repeat(5_000)).repeat(20);
    let mut entries: Vec<_> = (0..5_001)
        .map(|_| {
            entry(Checked {
                accepted: true,
                ..stopped_by("no")
            })
        })
        .collect();
    entries.push(entry(stopped_by(&huge)));
    let run = run_of(entries, vec![huge; 7]);

    let page = markdown::summary(&run, "changed", Status::Undecided);
    assert!((60_000..65_536).contains(&page.len()), "{}", page.len());
    assert!(page.find("**unchecked**").unwrap() < page.find("<details>").unwrap());
    let omitted = format!(
        "{} accepted, 2 problems",
        5_001 - page.matches("**accepted**").count()
    );
    assert!(page.ends_with(&format!("</details>\n\n{}", wording::left_out(&omitted))));

    let log = sarif_run(&run);
    assert_eq!(log["results"].as_array().unwrap().len(), 5_000);
    assert_eq!(log["results"][0]["level"], "error");
    let last = &log["invocations"][0]["toolExecutionNotifications"][7];
    assert_eq!(last["message"]["text"], wording::left_out("2 results"));

    assert!(annotations(&run).iter().all(|line| line.len() < 4_096));
}

/// Text that is never blank or only letters, made of all that means something to some format.
fn hostile() -> impl Strategy<Value = String> {
    const PIECES: &str = "`¦``¦```¦~~~¦\n¦\n\n¦\r¦\t¦ ¦\u{a0}¦\u{2028}¦\0¦\\¦|¦---¦*¦_¦$¦#¦[¦](x)¦<b>¦</details>¦<!--¦&amp;¦\
        @all¦www.example.com¦:¦::¦::error::¦##[error]¦%¦%0A¦,¦=¦{0}¦é";
    let pieces = prop::sample::select(PIECES.split('¦').collect::<Vec<_>>());
    let half = || prop::collection::vec(pieces.clone(), 0..8);
    (half(), half()).prop_map(|(start, end)| format!("{}@x{}", start.concat(), end.concat()))
}

fn run_with(file: &str, function: &str, message: &str) -> Run {
    let options = options(&[]);
    let renamed = price(Change::Renamed {
        from: message.into(),
    });
    let entry = |finding| Entry::of_finding(file, message, &named(function, finding), &options);
    let failure = Entry::of_failure(file, "", Failure::Lost(message), &options);
    let entries = vec![entry(judged(stopped_by(message))), entry(renamed), failure];
    run_of(
        entries,
        vec![wording::problem(function, Some(file), message)],
    )
}

/// What a Markdown parser finds, without the contents of code.
fn outside_code(page: &str) -> Vec<Event<'_>> {
    let mut in_block = false;
    let events = pulldown_cmark::Parser::new_ext(page, pulldown_cmark::Options::all());
    let keep = |event: &Event| {
        in_block &= !matches!(event, Event::End(TagEnd::CodeBlock));
        let is_code = in_block || matches!(event, Event::Code(_));
        in_block |= matches!(event, Event::Start(Tag::CodeBlock(_)));
        !is_code
    };
    events.filter(keep).collect()
}

fn holds_a_command(log: &str) -> bool {
    let starts_one = |line: &str| line.trim_start().starts_with("::error");
    log.contains("##[") || log.split(['\n', '\r']).any(starts_one)
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn user_text_changes_only_the_code_in_markdown(file in hostile(), function in hostile(), message in hostile()) {
        let run = run_with(&file, &function, &message);
        let what = format!("since {}", file.replace(char::is_whitespace, ""));
        let page = markdown::summary(&run, &what, Status::Undecided);
        let tame = markdown::summary(&run_with("a", "b", "c"), "since v1", Status::Undecided);
        prop_assert_eq!(outside_code(&page), outside_code(&tame));
        let name = Event::Code(super::printable(&function).into());
        prop_assert!(pulldown_cmark::Parser::new(&page).any(|event| event == name));
    }

    #[test]
    fn user_text_starts_no_workflow_command(file in hostile(), function in hostile(), message in hostile()) {
        let run = run_with(&file, &function, &message);
        let finding = named(&function, judged(stopped_by(&message)));
        let json = json_lines::format(&JsonResult::of_finding(&file, &finding, &[]));
        prop_assert_eq!(&serde_json::from_str::<Value>(&json)?["function"], &function);
        for log in [
            json,
            terminal::finding(&file, "", &finding),
            terminal::failure(&file, Failure::Lost(&message)),
            markdown::summary(&run, &message, Status::Undecided),
            sarif::log(&run, Status::Undecided),
        ] {
            prop_assert!(!holds_a_command(&log), "{}", log);
        }
    }

    #[test]
    fn an_annotation_is_one_command_that_decodes_to_its_text(file in hostile(), function in hostile(), message in hostile()) {
        let entry = &run_with(&file, &function, &message).entries[0];
        let line = github::annotation(entry).unwrap();
        prop_assert!(!line.contains(char::is_control) && !line.contains("##["));
        let (properties, data) = line.strip_prefix("::error ").unwrap().split_once("::").unwrap();
        let decode = |text| percent_encoding::percent_decode_str(text).decode_utf8_lossy();
        let properties: Vec<_> = properties.split(',').map(decode).collect();
        prop_assert_eq!(&properties[1..], ["line=3".to_owned(), format!("title={}", entry.title())]);
        prop_assert!(decode(data).ends_with(&entry.explanation));
    }
}
