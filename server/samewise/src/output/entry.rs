//! A finding or a failed file, reduced to what the formats for CI show.

use std::ops::Range;
use std::path::{Path, PathBuf};

use samewise_check::{Change, CompileError, Finding, Side};

use super::wording::Failure;
use super::{printable, terminal};
use crate::args::Options;
use crate::tally::{Level, Standing, Tally};

/// Lines are cut one by one, so that a huge input does not push out the results under it.
const LINE_CHARACTERS: usize = 400;
/// GitHub cuts an annotation at 4,096 characters, and its heading needs some.
const TEXT_BYTES: usize = 3_500;

pub struct Entry {
    pub standing: Standing,
    pub level: Level,
    /// `None` for a file that could not be checked.
    pub function: Option<String>,
    pub former_name: Option<String>,
    /// Relative, unless it was given as an absolute path outside the current folder.
    pub file: String,
    pub line: usize,
    /// In UTF-16 code units, counted from 1.
    pub columns: Option<Range<usize>>,
    /// Already [`abridged`]. Empty if the function was only added, removed or renamed.
    pub explanation: String,
}

impl Entry {
    pub fn of_finding(file: &str, source: &str, finding: &Finding, options: &Options) -> Self {
        let (standing, place) = (Standing::of(&finding.change), finding.place);
        let (explanation, former_name) = match &finding.change {
            Change::Checked(checked) => (terminal::explain(source, finding, checked), None),
            Change::Renamed { from } => (String::new(), Some(from.clone())),
            Change::Added | Change::Removed => (String::new(), None),
        };
        Self {
            standing,
            level: standing.level(options),
            function: Some(finding.function.clone()),
            former_name,
            file: relative(file),
            line: place.line,
            columns: terminal::source_line(source, place.line)
                .and_then(|line| columns(line, place.start..place.end)),
            explanation: abridged(&unindented(&explanation)),
        }
    }

    pub fn of_failure(file: &str, source: &str, failure: Failure, options: &Options) -> Self {
        let file = relative(file);
        // A line of the old version or of an imported module would point at the wrong code.
        let here = |error: &&CompileError| error.side == Side::New && relative(&error.path) == file;
        let position = match failure {
            Failure::Compile(errors) => errors.iter().filter(here).find_map(|error| error.position),
            _ => None,
        };
        let line = position.map_or(1, |(line, _)| line.max(1));
        Self {
            standing: Standing::Unchecked,
            level: Standing::Unchecked.level(options),
            function: None,
            former_name: None,
            file,
            line,
            columns: terminal::source_line(source, line)
                .and_then(|line| columns(line, 0..line.len())),
            explanation: abridged(&unindented(&terminal::explain_failure(failure))),
        }
    }

    /// `differs: price`, or `unchecked: src/Cart.hs`.
    pub fn title(&self) -> String {
        let subject = self.function.as_ref().unwrap_or(&self.file);
        format!("{}: {}", self.standing.word(1), abridged_line(subject))
    }

    pub fn place(&self) -> String {
        abridged_line(&format!("{}:{}", self.file, self.line))
    }
}

/// All that a run found, for the formats that are written at its end.
#[derive(Default)]
pub struct Run {
    pub entries: Vec<Entry>,
    /// Problems with the whole project, each in full.
    pub problems: Vec<String>,
    pub tally: Tally,
}

impl Run {
    /// In this order, a limit cuts off the entries that matter least.
    pub fn worst_first(&self) -> Vec<&Entry> {
        let mut sorted: Vec<&Entry> = self.entries.iter().collect();
        sorted.sort_by_key(|entry| (entry.level, entry.standing));
        sorted
    }
}

/// [`printable`] lines of bounded size, with `…` where something was cut.
pub fn abridged(text: &str) -> String {
    let mut kept = String::new();
    for line in text.lines().map(abridged_line) {
        if kept.len() + line.len() > TEXT_BYTES {
            return kept + "…";
        }
        kept = kept + &line + "\n";
    }
    kept.trim_end().to_owned()
}

pub fn abridged_line(text: &str) -> String {
    let line = printable(text);
    match line.char_indices().nth(LINE_CHARACTERS) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line,
    }
}

fn unindented(text: &str) -> String {
    let lines = text.split_inclusive('\n');
    lines
        .map(|line| line.strip_prefix("  ").unwrap_or(line))
        .collect()
}

fn columns(line: &str, bytes: Range<usize>) -> Option<Range<usize>> {
    let column = |byte| Some(line.get(..byte)?.encode_utf16().count() + 1);
    Some(column(bytes.start)?..column(bytes.end)?)
}

/// `diff` names a file as it was typed, but GitHub finds neither `./A.hs` nor `/checkout/A.hs`.
fn relative(file: &str) -> String {
    let path = Path::new(file);
    let inside = |folder: &Path| path.strip_prefix(folder).ok();
    let path = inside(Path::new("."))
        .or_else(|| inside(&std::env::current_dir().ok()?))
        .unwrap_or(path);
    PathBuf::from_iter(path).to_string_lossy().into_owned()
}
