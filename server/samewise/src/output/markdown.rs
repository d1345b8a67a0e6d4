//! A run as Markdown, for a job summary or a comment on a pull request.
//!
//! User text goes only into code spans and code blocks. Escapes would not do: GitHub finds
//! mentions and issue numbers after it has resolved them.

use super::entry::{Entry, Run, abridged, abridged_line};
use super::wording::{self, count};
use crate::tally::{Level, Status};

/// GitHub's limit on a comment is in characters, which are never more than bytes.
const COMMENT_BYTES: usize = 65_536;
/// For the fold's tags and the line that says what was left out.
const RESERVED_BYTES: usize = 1_000;
/// More would leave little room for the findings.
const MOST_PROBLEMS: usize = 5;

/// `what` says what the functions did, such as `changed since HEAD`.
pub fn summary(run: &Run, what: &str, status: Status) -> String {
    let (headline, tally) = match status {
        Status::Fine => ("passed", tally(run, what)),
        Status::Changed => ("behaviour changed", tally(run, what)),
        Status::Undecided => ("could not decide", tally(run, what)),
        Status::CouldNotRun => ("could not run", wording::UNFINISHED.to_owned()),
    };
    let mut page = format!("### samewise: {headline}\n\n{tally}\n\n");
    for problem in run.problems.iter().take(MOST_PROBLEMS) {
        page += &format!(
            "**{}**\n\n{}",
            wording::PROBLEM,
            code_block(&abridged(problem))
        );
    }

    let entries = run.worst_first();
    let mut room = (COMMENT_BYTES - RESERVED_BYTES).saturating_sub(page.len());
    let fitting = |entry: &&Entry| {
        let section = section(entry);
        room = room.checked_sub(section.len())?;
        Some(section)
    };
    let sections: Vec<String> = entries.iter().map_while(fitting).collect();
    let failing = entries[..sections.len()].partition_point(|entry| entry.level == Level::Error);
    let (open, folded) = sections.split_at(failing);
    page += &open.concat();
    if !folded.is_empty() {
        let (label, folded) = (count(folded.len(), "result"), folded.concat());
        page += &format!(
            "<details><summary>{label} failing nothing</summary>\n\n{folded}</details>\n\n"
        );
    }

    let kinds = entries[sections.len()..].chunk_by(|a, b| a.standing == b.standing);
    let mut omitted: Vec<String> = kinds
        .map(|kind| format!("{} {}", kind.len(), kind[0].standing.word(kind.len())))
        .collect();
    if run.problems.len() > MOST_PROBLEMS {
        omitted.push(count(run.problems.len() - MOST_PROBLEMS, "problem"));
    }
    if !omitted.is_empty() {
        page += &wording::left_out(&omitted.join(", "));
    }
    page.trim_end().to_owned()
}

/// Ends with a blank line.
pub fn section(entry: &Entry) -> String {
    let mut heading = format!("**{}**", entry.standing.word(1));
    heading += &match &entry.function {
        Some(function) => format!(" {} in {}", code_span(function), code_span(&entry.place())),
        None => format!(" {}", code_span(&entry.file)),
    };
    if let Some(name) = &entry.former_name {
        heading += &format!(" {}", wording::formerly(&code_span(name)));
    }
    format!("{heading}\n\n{}", code_block(&entry.explanation))
}

/// `what` can hold a revision, so each word of it that is more than letters is quoted.
fn tally(run: &Run, what: &str) -> String {
    let quote = |word: &str| {
        if word.chars().all(char::is_alphabetic) {
            word.to_owned()
        } else {
            code_span(word)
        }
    };
    let words: Vec<String> = abridged_line(what).split_whitespace().map(quote).collect();
    run.tally.summary(&words.join(" ")) + "."
}

pub fn code_span(text: &str) -> String {
    let text = abridged_line(text);
    // The shortest unused delimiter, because GitHub's parser ignores very long ones.
    let runs: Vec<&str> = text.split(|character| character != '`').collect();
    let mut ticks = "`".to_owned();
    while runs.contains(&ticks.as_str()) {
        ticks.push('`');
    }
    let bare = !text.is_empty() && text.trim_matches(['`', ' ']) == text;
    let padding = if bare { "" } else { " " };
    format!("{ticks}{padding}{text}{padding}{ticks}")
}

/// Indented and not fenced, so that no line of `text` can end it.
fn code_block(text: &str) -> String {
    let lines = text
        .lines()
        .map(|line| format!("    {line}").trim_end().to_owned() + "\n");
    lines
        .chain((!text.is_empty()).then(|| "\n".to_owned()))
        .collect()
}
