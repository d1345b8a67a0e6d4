//! Reads what Liquid Haskell printed. Only a count of checked constraints is taken for success.

use serde::{Deserialize, Serialize};

const BANNER: &str = "**** LIQUID: ";
const MOST_REMARKS: usize = 20;
const MOST_LINES: usize = 14;
const MOST_LINES_OF_CRASH: usize = 2;
const LONGEST_LINE: usize = 300;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Answer {
    /// With the number of constraints.
    Safe(usize),
    /// It succeeded, and did not say that it had checked anything.
    Empty,
    /// Something was not proved, which is not to say that it is false.
    Unsafe(Vec<Remark>),
    /// The module does not parse, or is ill-typed.
    Unreadable(Vec<Remark>),
    /// With the start of what it said.
    Crashed(String),
}

/// Lines and columns count from 1.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Remark {
    pub line: usize,
    pub column: usize,
    pub message: String,
}

pub(crate) fn read(succeeded: bool, output: &str, file: &str) -> Answer {
    let output = console::strip_ansi_codes(output);
    let banners = Vec::from_iter(output.lines().filter_map(|it| it.strip_prefix(BANNER)));
    let remarks = remarks(&output, file);
    let count = |banner: &str| {
        let (count, _) = (banner.strip_prefix("SAFE (")?).split_once(" constraints checked)")?;
        count.parse().ok()
    };
    let is_unsafe = banners.iter().any(|it| it.starts_with("UNSAFE"));
    match banners[..] {
        [only]
            if succeeded
                && remarks.is_empty()
                && let Some(count @ 1..) = count(only) =>
        {
            Answer::Safe(count)
        }
        _ if is_unsafe => Answer::Unsafe(remarks),
        _ if !remarks.is_empty() => Answer::Unreadable(remarks),
        _ if succeeded => Answer::Empty,
        _ => {
            let is_heading = |it: &str| {
                it.starts_with(BANNER) || it.trim_end().ends_with("rror:") || it.ends_with("Error")
            };
            let words = output
                .lines()
                .filter(|it| !is_heading(it) && !it.trim().is_empty());
            Answer::Crashed(summary(words.take(MOST_LINES_OF_CRASH)))
        }
    }
}

fn remarks(output: &str, file: &str) -> Vec<Remark> {
    let lines = Vec::from_iter(output.lines());
    let remark = |at: usize| {
        let (place, first) = lines[at]
            .split_once(&format!("{file}:"))?
            .1
            .split_once(": error")?;
        let mut numbers = (place.split(|it: char| !it.is_ascii_digit())).flat_map(str::parse);
        // The quoted source comes last, behind a bar.
        let rest = lines[at + 1..].iter().copied().take_while(|it| {
            let text = it.trim_start();
            (text.is_empty() || text.len() < it.len()) && text != "|" && text != "in the context"
        });
        Some(Remark {
            line: numbers.next()?,
            column: numbers.next()?,
            message: summary([first.trim_start_matches(':')].into_iter().chain(rest)),
        })
    };
    let mut all = Vec::from_iter((0..lines.len()).filter_map(remark));
    all.dedup();
    all.truncate(MOST_REMARKS);
    all
}

fn summary<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let said = lines.map(str::trim).filter(|it| !["", "."].contains(it));
    let short = said.map(|it| console::truncate_str(it, LONGEST_LINE, "…"));
    Vec::from_iter(short.take(MOST_LINES)).join("\n")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const PLUGINS: [&str; 2] = ["plugin-0.9.0.2", "plugin-0.9.10.1"];
    const ALL: [&str; 3] = ["liquid-0.9.0.2", PLUGINS[0], PLUGINS[1]];

    /// A recording has the exit status on its first line, and then the real program's output.
    fn recorded(release: &str, case: &str) -> (bool, String) {
        let path = format!(
            "{}/tests/recorded/{release}/{case}.txt",
            env!("CARGO_MANIFEST_DIR")
        );
        let text = std::fs::read_to_string(path).unwrap();
        let (status, output) = text.split_once('\n').unwrap();
        (status == "exit 0", output.into())
    }

    fn answer(release: &str, case: &str) -> Answer {
        let (succeeded, output) = recorded(release, case);
        read(succeeded, &output, "Proof.hs")
    }

    #[test]
    fn success_needs_a_constraint() {
        for release in ALL {
            assert_eq!(answer(release, "safe"), Answer::Safe(1));
            assert_eq!(answer(release, "empty"), Answer::Empty);
        }
        for release in PLUGINS {
            assert_eq!(answer(release, "skipped"), Answer::Empty);
        }
    }

    #[test]
    fn success_needs_the_status_and_one_banner() {
        let (safe, unsafe_) = (recorded(ALL[0], "safe").1, recorded(ALL[0], "unsafe").1);
        assert!(matches!(read(false, &safe, "Proof.hs"), Answer::Crashed(_)));
        assert!(matches!(
            read(true, &(safe + &unsafe_), "Proof.hs"),
            Answer::Unsafe(_)
        ));
    }

    #[test]
    fn an_error_has_its_place_and_its_words() {
        for release in ALL {
            for (case, is_unsafe, place, words) in [
                (
                    "unsafe",
                    true,
                    (7, 1),
                    "is not a subtype of the required type",
                ),
                ("endless", true, (7, 17), "Liquid Type Mismatch"),
                ("ill-typed", false, (7, 11), "Couldn't match expected type"),
                ("unparsed", false, (5, 31), "Cannot parse specification"),
            ] {
                let ((Answer::Unsafe(remarks), true) | (Answer::Unreadable(remarks), false)) =
                    (answer(release, case), is_unsafe)
                else {
                    panic!("{release} {case}");
                };
                let [remark] = &remarks[..] else {
                    panic!("{release} {case}: {remarks:?}");
                };
                assert_eq!((remark.line, remark.column), place, "{release} {case}");
                assert!(remark.message.contains(words), "{remark:?}");
                assert!(!remark.message.contains("lemma x = ()"), "{remark:?}");
            }
        }
    }

    #[test]
    fn a_panic_is_a_crash() {
        for release in ALL {
            let answer = answer(release, "crash");
            assert!(
                matches!(&answer, Answer::Crashed(it) if it.starts_with("PANIC")),
                "{answer:?}"
            );
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn no_part_of_a_failure_reads_as_success(
            release in prop::sample::select(&ALL[..]),
            case in prop::sample::select(&["unsafe", "empty", "ill-typed", "crash"][..]),
            skipped in 0..300_usize,
            kept in 0..500_usize,
        ) {
            let part = String::from_iter(recorded(release, case).1.chars().skip(skipped).take(kept));
            prop_assert!(!matches!(read(true, &part, "Proof.hs"), Answer::Safe(_)));
        }
    }
}
