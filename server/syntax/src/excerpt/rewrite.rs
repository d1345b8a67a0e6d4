//! Replaces names in code without disturbing its layout.

use std::ops::Range;

/// The edits are in order. Lines that hang to the right of a name move with its end.
pub(super) fn replace_names(text: &str, edits: &[(Range<usize>, String)]) -> String {
    let mut text = text.to_owned();
    for (range, name) in edits.iter().rev() {
        let line_start = text[..range.start].rfind('\n').map_or(0, |at| at + 1);
        let width = |text: &str| text.chars().count();
        let old_end = width(&text[line_start..range.end]);
        let new_end = width(&text[line_start..range.start]) + width(name);
        let mut lines = text[range.end..].split_inclusive('\n');
        let mut rest = lines.next().unwrap_or_default().to_owned();
        let (from, to, mut hangs) = (" ".repeat(old_end), " ".repeat(new_end), true);
        for line in lines {
            hangs &= line.starts_with(&from) || line.trim().is_empty();
            match line.strip_prefix(&from).filter(|_| hangs) {
                Some(line) => rest.extend([&to, line]),
                None => rest += line,
            }
        }
        text = [&text[..range.start], name, &rest].concat();
    }
    text
}
