//! Turns the contents of a source file into plain Haskell.

use std::path::Path;

/// Removes a byte order mark, carriage returns before line feeds, a `#!` line and, in a `.lhs`
/// file, the prose. Code keeps its line numbers and byte columns.
pub fn clean(path: &Path, text: &str) -> String {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let mut text = text.replace("\r\n", "\n");
    if text.starts_with("#!") {
        text.drain(..text.find('\n').unwrap_or(text.len()));
    }
    if path.extension().is_some_and(|extension| extension == "lhs") {
        unlit(&text)
    } else {
        text
    }
}

fn unlit(text: &str) -> String {
    let mut code = String::with_capacity(text.len());
    let mut in_block = false;
    for (index, line) in text.split('\n').enumerate() {
        if index > 0 {
            code.push('\n');
        }
        if in_block {
            in_block = !line.starts_with("\\end{code}");
            if in_block {
                code.push_str(line);
            }
        } else if let Some(rest) = line.strip_prefix('>') {
            code.push(' ');
            code.push_str(rest);
        } else if line.starts_with('#') && !line.starts_with("#!") {
            code.push_str(line);
        } else {
            in_block = line.trim() == "\\begin{code}";
        }
    }
    code
}
