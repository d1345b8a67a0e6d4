//! Splits a field's value as cabal does.

/// For fields of options, in which a comma separates nothing.
pub fn arguments(value: &str) -> Vec<String> {
    split(value, char::is_whitespace)
}

/// For lists of names or paths, with or without commas.
pub fn items(value: &str) -> Vec<String> {
    split(value, |it| it == ',' || it.is_whitespace())
}

/// A quote counts only at the start of a word.
fn split(value: &str, separates: impl Fn(char) -> bool) -> Vec<String> {
    let mut words = vec![];
    let mut rest = value.trim_start_matches(&separates);
    while !rest.is_empty() {
        let (word, after) = rest.strip_prefix('"').and_then(string).unwrap_or_else(|| {
            let (word, after) = rest.split_once(&separates).unwrap_or((rest, ""));
            (word.to_owned(), after)
        });
        words.push(word);
        rest = after.trim_start_matches(&separates);
    }
    words
}

/// A Haskell string after its opening quote, and what follows it.
fn string(mut rest: &str) -> Option<(String, &str)> {
    let mut text = String::new();
    loop {
        let (plain, special) = rest.split_at(rest.find(['"', '\\'])?);
        text.push_str(plain);
        rest = &special[1..];
        if special.starts_with('"') {
            return Some((text, rest));
        }
        let digits = rest.find(|it: char| !it.is_ascii_digit())?;
        match rest.chars().next()? {
            '0'..='9' => text.push(char::from_u32(rest[..digits].parse().ok()?)?),
            'n' => text.push('\n'),
            't' => text.push('\t'),
            '&' => {}
            itself @ ('"' | '\'' | '\\') => text.push(itself),
            _ => return None,
        }
        rest = &rest[digits.max(1)..];
    }
}

/// Splits at the commas that are outside all brackets.
pub(crate) fn clauses(value: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let separates = move |it| {
        match it {
            '(' | '{' => depth += 1,
            ')' | '}' => depth -= 1,
            _ => {}
        }
        it == ',' && depth == 0
    };
    let clauses = value.split(separates).map(str::trim);
    clauses.filter(|it| !it.is_empty())
}

pub(crate) fn boolean(value: &str) -> Result<bool, String> {
    let parsed = value.to_lowercase().parse();
    parsed.map_err(|_| format!("expected True or False, not `{value}`"))
}
