//! Runs the pages in this folder against the real GHC. Each section of a page has a `diff` block,
//! which is a module's two versions, and a `text` block with a line for each finding.
//!
//! Every case is checked whole and as an edit, which must agree, and every counterexample is
//! pasted into plain GHC.

mod arithmetic_near_misses;
mod facades;
mod fuzz;
mod grammar;
mod induction_near_misses;
mod law_near_misses;
mod library_near_misses;
mod near_misses;
mod oracle;
mod provable;
mod prover;
mod random_types;
mod reference;
mod search;
mod version_near_misses;

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use samewise_check::*;

macro_rules! pages {
    ($($page:ident),*) => {$(
        #[test]
        fn $page() {
            with_checker(|checker| run_page(checker, include_str!(concat!(stringify!($page), ".md"))));
        }
    )*};
}

pages!(
    values,
    results,
    polymorphism,
    abstract_types,
    library_types,
    parsers,
    generators,
    gadts,
    changes,
    callers,
    limits,
    notes,
    needles,
    refinements,
    assumptions
);

fn with_checker(test: impl FnOnce(&mut Checker) + Send + 'static) {
    with_stack(|| test(&mut Checker::default()));
}

fn with_stack(test: impl FnOnce() + Send + 'static) {
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    if let Err(panic) = thread.spawn(test).unwrap().join() {
        std::panic::resume_unwind(panic);
    }
}

fn check(checker: &mut Checker, [old, new]: &[String; 2], purpose: Purpose) -> Vec<Finding> {
    check_versions(
        checker,
        [old, new].map(|it| Version::alone("M.hs", it)),
        purpose,
    )
}

fn check_versions(
    checker: &mut Checker,
    [old, new]: [Version; 2],
    purpose: Purpose,
) -> Vec<Finding> {
    static WORKPLACE: LazyLock<Arc<Workplace>> = LazyLock::new(|| Workplace::plain().unwrap());
    let request = Request {
        purpose,
        ..Request::new(old, new, WORKPLACE.clone(), Duration::from_secs(2))
    };
    let report = checker.check(&request, &Cancel::default(), &mut |_| {});
    report
        .unwrap_or_else(|error| panic!("{error:?} in:\n{}", request.new.main().text))
        .findings
}

fn run_page(checker: &mut Checker, page: &str) {
    let mut failures = vec![];
    let sections: Vec<_> = page.split("\n## ").skip(1).collect();
    assert!(!sections.is_empty());
    for section in sections {
        let title = section.lines().next().unwrap();
        let block = |language| {
            section
                .split_once(language)
                .unwrap()
                .1
                .split_once("```")
                .unwrap()
                .0
        };
        let versions = ['+', '-'].map(|dropped| version(block("```diff\n"), dropped));
        let whole = check(checker, &versions, Purpose::Report);
        let found: String = whole.iter().map(describe).collect();
        if found != block("```text\n") {
            failures.push(format!("## {title}\n{found}"));
        }
        whole
            .iter()
            .for_each(|finding| oracle::confirm(&versions, finding));
        if !section.contains("does not compile") {
            let edited = check(checker, &versions, Purpose::Editing);
            let [whole, edited] = [whole, edited].map(|it| Vec::from_iter(it.iter().map(identify)));
            assert_eq!(edited, whole, "as an edit, in: {title}");
        }
    }
    assert!(
        failures.is_empty(),
        "these gave something else:\n\n{}",
        failures.join("\n")
    );
}

fn version(diff: &str, dropped: char) -> String {
    let lines = diff.lines().filter(|line| !line.starts_with(dropped));
    let mut lines: Vec<_> = lines.map(|line| line.get(1..).unwrap_or("")).collect();
    if !diff.contains("module ") {
        lines.insert(
            lines.iter().take_while(|it| it.starts_with("{-#")).count(),
            "module M where",
        );
    }
    lines.join("\n") + "\n"
}

fn describe(finding: &Finding) -> String {
    let shown = |it: &Counterexample| {
        let extreme = if it.extreme { " (extreme)" } else { "" };
        format!("{} | {} | {}{extreme}", it.call, it.old, it.new)
    };
    let checked = match &finding.change {
        Change::Checked(checked) => checked,
        Change::Renamed { from } => return format!("{} renamed from {from}\n", finding.function),
        Change::Added => return format!("{} added\n", finding.function),
        Change::Removed => return format!("{} removed\n", finding.function),
    };
    let verdict = match &checked.verdict {
        Verdict::Differs(counterexample) => format!("differs: {}", shown(counterexample)),
        Verdict::Hangs(hang) => {
            format!("hangs on {:?}: {} | {}", hang.side, hang.call, hang.answer)
        }
        Verdict::Proved(proof) => {
            let method = format!("{:?}", proof.method).to_lowercase();
            let assumed = proof.assumes.iter().map(|it| format!("\n  assumes: {it}"));
            format!("proved by {method}{}", assumed.collect::<String>())
        }
        Verdict::Tested(_) => {
            let unreached = checked
                .unreached
                .iter()
                .map(|it| format!("\n  not reached: {}", it.text));
            format!("tested{}", unreached.collect::<String>())
        }
        Verdict::Unchecked(Obstacle::NotReached { .. }) => "unchecked: not reached".into(),
        Verdict::Unchecked(Obstacle::AlwaysFails { .. }) => "unchecked: always fails".into(),
        Verdict::Unchecked(it) => format!("unchecked: {}", it.to_string().lines().next().unwrap()),
    };
    let note = |note: &Note| match note {
        Note::Laziness(it) => format!("  laziness: {}\n", shown(it)),
        Note::ErrorMessage(it) => format!("  error-message: {}\n", shown(it)),
        Note::Cost { .. } => "  cost\n".into(),
        Note::Type { old, new } => format!("  type: {old} | {new}\n"),
        Note::Optimisation { uses } => format!("  optimisation: {}\n", uses.join(", ")),
    };
    format!(
        "{} {verdict}\n{}",
        finding.function,
        checked.notes.iter().map(note).collect::<String>()
    )
}

/// What a slice must not change.
fn identify(finding: &Finding) -> String {
    let first_line = describe(finding).lines().next().unwrap().to_owned();
    match &finding.change {
        Change::Checked(it) => {
            format!("{first_line} {:?} {} {:?}", finding.place, it.id, it.causes)
        }
        _ => first_line,
    }
}
