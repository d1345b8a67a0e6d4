//! How findings are shown, and the only writes to the terminal.

#[cfg(test)]
mod ci_tests;
pub mod entry;
pub mod explanation;
pub mod files;
pub mod github;
pub mod json;
pub mod markdown;
pub mod meter;
pub mod sarif;
pub mod terminal;
#[cfg(test)]
mod tests;
pub mod wording;

use std::fmt;
use std::io::{self, ErrorKind, Write};

use anyhow::Context;

/// Whoever was reading standard output has seen enough.
#[derive(Debug)]
pub struct ClosedPipe;

impl fmt::Display for ClosedPipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("standard output is closed")
    }
}

/// Writes a line to standard output. User text in it must already be [`printable`].
pub fn print(text: &str) -> anyhow::Result<()> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => anyhow::bail!(ClosedPipe),
        result => result.context("cannot write the results"),
    }
}

/// Writes a message to standard error.
pub fn tell(message: &str) {
    let lines: Vec<String> = message.lines().map(printable).collect();
    // There is nowhere left to report that this failed.
    let _ = writeln!(io::stderr(), "samewise: {}", lines.join("\n"));
}

/// One line of text that cannot move the cursor, change the terminal's state or command a CI runner.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    // GitHub Actions obeys `::name` after any indentation, and `##[name` anywhere.
    if let Some(rest) = safe.trim_start().strip_prefix("::")
        && rest.starts_with(|next: char| !next.is_whitespace())
    {
        safe.insert(safe.len() - safe.trim_start().len(), '\\');
    }
    safe.replace("##[", "##\\[")
}
