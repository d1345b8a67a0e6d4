//! Findings as text for a terminal.

use console::{Color, measure_text_width, style};
use samewise_check::{Change, Checked, Finding, Place};

use super::explanation::{self, Paragraph};
use super::printable;
use super::wording::{self, Failure};
use crate::tally::Standing;

const HEADING_WIDTH: usize = 10;
const LABEL_WIDTH: usize = 8;

/// Ends with a line break, so that printing it as a line leaves a gap before the next.
/// `source` is the new version's text.
pub fn finding(file: &str, source: &str, finding: &Finding) -> String {
    let subject = format!("{}  {file}:{}", finding.function, finding.place.line);
    let standing = Standing::of(&finding.change);
    match &finding.change {
        Change::Added | Change::Removed => heading(standing.word(1), standing, &subject),
        Change::Renamed { from } => {
            let subject = format!("{subject}  {}", wording::formerly(from));
            heading(standing.word(1), standing, &subject)
        }
        Change::Checked(checked) => {
            heading(wording::verdict(&checked.verdict), standing, &subject)
                + &explain(source, finding, checked)
        }
    }
}

/// The indented text under a finding's heading, which the formats for CI show too.
pub fn explain(source: &str, finding: &Finding, checked: &Checked) -> String {
    let paragraphs = explanation::of_verdict(&finding.function, checked);
    indented(paragraphs, |cause| excerpt(source, finding.place, cause))
}

pub fn failure(file: &str, failure: Failure) -> String {
    heading("unchecked", Standing::Unchecked, file) + &explain_failure(failure)
}

pub fn explain_failure(failure: Failure) -> String {
    indented(explanation::of_failure(failure), |_| None)
}

fn heading(word: &str, standing: Standing, subject: &str) -> String {
    let heading = style(format!("{word:HEADING_WIDTH$}")).bold();
    let heading = match standing {
        Standing::Differs | Standing::Hangs => heading.fg(Color::Red),
        Standing::Unchecked => heading.fg(Color::Yellow),
        Standing::Tested | Standing::Proved => heading.fg(Color::Green),
        _ => heading,
    };
    format!("{heading} {}\n", printable(subject))
}

/// `in_source` shows a cause beside the code that it is about.
fn indented(paragraphs: Vec<Paragraph>, in_source: impl Fn(&str) -> Option<Vec<String>>) -> String {
    let mut text = String::new();
    for paragraph in paragraphs {
        let inset = match paragraph {
            Paragraph::Sentence(sentence) => {
                text += &format!("  {}\n", printable(&sentence));
                continue;
            }
            Paragraph::Table(rows) => aligned(&rows, LABEL_WIDTH),
            Paragraph::Quotation(lines) => lines,
            Paragraph::Cause(cause) => {
                in_source(&cause).unwrap_or_else(|| cause.lines().map(str::to_owned).collect())
            }
            Paragraph::Gap => vec![],
        };
        if !text.ends_with("\n\n") {
            text.push('\n');
        }
        for line in &inset {
            text += format!("    {}", printable(line)).trim_end();
            text.push('\n');
        }
        if !inset.is_empty() {
            text.push('\n');
        }
    }
    format!("{}\n", text.trim_end())
}

/// A table's lines, with its labels in a column at least this wide.
pub fn aligned(rows: &[(String, String)], least_width: usize) -> Vec<String> {
    let width = rows
        .iter()
        .map(|it| it.0.len())
        .fold(least_width, usize::max);
    let lines = rows.iter().flat_map(|(label, value)| {
        let labels = std::iter::once(&label[..]).chain(std::iter::repeat(""));
        labels
            .zip(value.split('\n'))
            .map(|(label, line)| format!("{label:width$} {line}"))
    });
    lines.collect()
}

/// The text that a [`Place`] on this line counts its bytes in.
pub fn source_line(source: &str, number: usize) -> Option<&str> {
    let mut lines = source.trim_start_matches('\u{feff}').lines();
    lines.nth(number.checked_sub(1)?)
}

/// The line that holds `place`, with `remark` under the name.
fn excerpt(source: &str, place: Place, remark: &str) -> Option<Vec<String>> {
    let line = source_line(source, place.line)?;
    let shown = |text: &str| printable(&text.replace('\t', " "));
    let width = |bytes| line.get(bytes).map(|text| measure_text_width(&shown(text)));
    let (indent, name) = (
        width(0..place.start)?,
        width(place.start..place.end)?.max(1),
    );

    let number = place.line.to_string();
    let margin = format!("{} | {}", " ".repeat(number.len()), " ".repeat(indent));
    let mut lines = vec![format!("{number} | {}", shown(line))];
    for (index, text) in remark.lines().enumerate() {
        let marks = if index == 0 { "^" } else { " " }.repeat(name);
        lines.push(format!("{margin}{marks} {text}"));
    }
    Some(lines)
}
