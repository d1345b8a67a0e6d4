//! JSON Lines, in and out.

use serde::{Deserialize, Serialize};

/// The lines that are not blank, numbered from 1.
pub fn numbered(text: &str) -> impl Iterator<Item = (usize, &str)> {
    // Joining files leaves a byte order mark at the start of any line.
    let lines = text.lines().map(|line| line.trim_start_matches('\u{feff}'));
    (1..).zip(lines).filter(|(_, line)| !line.trim().is_empty())
}

pub fn parse<'a, Object: Deserialize<'a>>(line: &'a str) -> anyhow::Result<Object> {
    anyhow::ensure!(line.trim_start().starts_with('{'), "expected a JSON object");
    serde_json::from_str(line).map_err(|error| {
        // The parser saw this line alone, so its own count of lines would mislead.
        anyhow::anyhow!(
            error
                .to_string()
                .replace(" at line 1 column ", " at column ")
        )
    })
}

/// One line of JSON with no control character in it.
pub fn format(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("results have only string keys");
    let mut line = String::with_capacity(json.len());
    for character in json.chars() {
        match character {
            // Strings have these escaped already, so this is spacing inside a pair's own id.
            '\0'..' ' => line.push(' '),
            '\u{7f}'..='\u{9f}' => line.push_str(&format!("\\u{:04x}", u32::from(character))),
            // GitHub Actions obeys `##[` anywhere in a log.
            '[' if line.ends_with("##") => line.push_str("\\u005b"),
            _ => line.push(character),
        }
    }
    line
}
