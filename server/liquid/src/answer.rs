//! Reads what Liquid Haskell printed. Only a count of checked constraints is taken for success.

use serde::{Deserialize, Serialize};

const BANNER: &str = "**** LIQUID: ";
const MOST_REMARKS: usize = 20;
const MOST_LINES: usize = 14;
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
    /// With its last words.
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
        _ => Answer::Crashed(summary(output.lines().filter(|it| !it.starts_with(BANNER)))),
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
