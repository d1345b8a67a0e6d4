//! GitHub Actions workflow commands, which become annotations on a pull request's lines.

use super::entry::{Entry, abridged};
use super::{printable, wording};
use crate::tally::Level;

/// `None` if the entry needs no attention.
pub fn annotation(entry: &Entry) -> Option<String> {
    let command = match entry.level {
        Level::Error => "error",
        Level::Warning => "warning",
        Level::Note => "notice",
        Level::Quiet => return None,
    };
    let (file, line, title) = (property(&entry.file), entry.line, property(&entry.title()));
    // The log shows only the message, so that has to say what it is about.
    let function = entry
        .function
        .as_ref()
        .map(|_| format!(" ({})", entry.place()));
    let message = format!(
        "{}{}\n{}",
        entry.title(),
        function.unwrap_or_default(),
        entry.explanation
    );
    Some(format!(
        "::{command} file={file},line={line},title={title}::{}",
        data(&message)
    ))
}

pub fn problem(text: &str) -> String {
    format!(
        "::warning title={}::{}",
        wording::PROBLEM,
        data(&abridged(text))
    )
}

fn data(text: &str) -> String {
    text.replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A")
}

fn property(text: &str) -> String {
    printable(&data(text).replace(':', "%3A").replace(',', "%2C"))
}
