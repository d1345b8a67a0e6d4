//! Splits any text into Haskell tokens, whether or not it parses.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A lower-case identifier or a keyword, perhaps qualified.
    Variable,
    /// An upper-case identifier or a module name.
    Constructor,
    /// A run of symbols, perhaps qualified or reserved.
    Operator,
    Literal,
    Punctuation,
    Pragma,
    Comment,
    /// A line for the C preprocessor.
    Directive,
    /// An unclosed string or comment. It ends with its line, so that the rest can still be read.
    Unclosed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: Kind,
    pub start: usize,
    pub end: usize,
    /// The column that the layout rule sees: in characters from 0, with tab stops 8 apart.
    pub column: usize,
    /// Whether a line break outside any comment separates it from the code before it.
    pub starts_line: bool,
}

impl Token {
    pub fn text<'a>(&self, source: &'a str) -> &'a str {
        &source[self.start..self.end]
    }

    pub fn is_code(&self) -> bool {
        !matches!(self.kind, Kind::Comment | Kind::Directive)
    }

    /// The module qualifier, if any, and the name of a variable or an operator.
    pub fn name<'a>(&self, source: &'a str) -> Option<(Option<&'a str>, &'a str)> {
        if !matches!(self.kind, Kind::Variable | Kind::Operator) {
            return None;
        }
        let text = self.text(source);
        let (qualifier, name) = text.split_at(qualifier_length(text));
        Some((qualifier.strip_suffix('.'), name))
    }
}

pub fn tokens(source: &str) -> impl Iterator<Item = Token> {
    let (mut end, mut column, mut starts_line) = (0, 0, true);
    std::iter::from_fn(move || {
        let rest = source[end..].trim_start();
        let start = source.len() - rest.len();
        let space = &source[end..start];
        starts_line |= space.contains('\n');
        column = column_after(column, space);
        let (kind, length) = scan(rest, column)?;
        end = start + length;
        let token = Token {
            kind,
            start,
            end,
            column,
            starts_line,
        };
        column = column_after(column, &rest[..length]);
        starts_line &= !token.is_code();
        Some(token)
    })
}

pub fn code_tokens(source: &str) -> Vec<Token> {
    tokens(source).filter(Token::is_code).collect()
}

/// The tokens without the comments and line breaks between them.
pub fn on_one_line(source: &str, tokens: &[Token]) -> String {
    let mut line = String::new();
    for (index, token) in tokens.iter().enumerate() {
        if index > 0 && tokens[index - 1].end < token.start {
            line.push(' ');
        }
        line.push_str(token.text(source));
    }
    line
}

/// A name as it is written where a variable is expected.
pub fn prefix_form(name: &str) -> String {
    if !name.starts_with(is_symbol) {
        name.to_owned()
    } else if name.starts_with('#') {
        // `(#` would open an unboxed tuple.
        format!("( {name} )")
    } else {
        format!("({name})")
    }
}

/// A pragma's keyword in upper case, and the text after it.
pub fn pragma_parts(pragma: &str) -> (String, &str) {
    let inside = pragma
        .trim_start_matches("{-#")
        .trim_end_matches("#-}")
        .trim();
    let (keyword, rest) = inside.split_at(run(inside, is_identifier));
    (keyword.to_ascii_uppercase(), rest)
}

fn column_after(column: usize, text: &str) -> usize {
    text.bytes().fold(column, |column, byte| match byte {
        b'\n' => 0,
        b'\t' => column / 8 * 8 + 8,
        0x80..0xc0 => column,
        _ => column + 1,
    })
}

fn scan(text: &str, column: usize) -> Option<(Kind, usize)> {
    Some(match text.chars().next()? {
        '{' if text.starts_with("{-") => block_comment(text),
        '#' if column == 0 && is_directive(&text[1..]) => (Kind::Directive, directive_length(text)),
        '"' => string(text),
        '\'' => character_length(text).map_or((Kind::Punctuation, 1), |n| (Kind::Literal, n)),
        '0'..='9' => (Kind::Literal, number_length(text)),
        first if is_symbol(first) => {
            let length = run(text, is_symbol);
            if length >= 2 && text[..length].bytes().all(|byte| byte == b'-') {
                (Kind::Comment, line_length(text))
            } else {
                (Kind::Operator, length)
            }
        }
        first if is_identifier(first) => name(text),
        first => (Kind::Punctuation, first.len_utf8()),
    })
}

fn name(text: &str) -> (Kind, usize) {
    let qualifier = qualifier_length(text);
    let rest = &text[qualifier..];
    if rest.starts_with(is_symbol) {
        (Kind::Operator, qualifier + run(rest, is_symbol))
    } else if rest.starts_with(char::is_uppercase) {
        (Kind::Constructor, qualifier + run(rest, is_identifier))
    } else {
        (Kind::Variable, qualifier + run(rest, is_identifier))
    }
}

/// The length of `Data.Map.` in `Data.Map.empty`.
fn qualifier_length(text: &str) -> usize {
    let starts_name = |c: char| c.is_alphabetic() || c == '_' || is_symbol(c);
    let mut rest = text;
    while rest.starts_with(char::is_uppercase) {
        match rest[run(rest, is_identifier)..].strip_prefix('.') {
            Some(after) if after.starts_with(starts_name) => rest = after,
            _ => break,
        }
    }
    text.len() - rest.len()
}

fn block_comment(text: &str) -> (Kind, usize) {
    let bytes = text.as_bytes();
    let (mut end, mut depth) = (2, 1);
    while depth > 0 {
        match bytes.get(end..end + 2) {
            None => return (Kind::Unclosed, line_length(text)),
            Some(b"{-") => (end, depth) = (end + 2, depth + 1),
            Some(b"-}") => (end, depth) = (end + 2, depth - 1),
            Some(_) => end += 1,
        }
    }
    // GHC skips HLint's pragmas as it does comments.
    let is_pragma = text.starts_with("{-#") && pragma_parts(&text[..end]).0 != "HLINT";
    (
        if is_pragma {
            Kind::Pragma
        } else {
            Kind::Comment
        },
        end,
    )
}

fn string(text: &str) -> (Kind, usize) {
    let mut rest = &text[1..];
    while let Some(stop) = rest.find(['"', '\\', '\n']) {
        let after = &rest[stop + 1..];
        rest = match rest.as_bytes()[stop] {
            b'"' => return (Kind::Literal, text.len() - after.len()),
            b'\n' => break,
            // What follows a backslash may be a gap, which runs to the next backslash.
            _ => (after.strip_prefix('"'))
                .or_else(|| after.strip_prefix("^\\"))
                .or_else(|| after.trim_start().strip_prefix('\\'))
                .unwrap_or(after),
        };
    }
    (Kind::Unclosed, line_length(text))
}

/// `None` for the tick of a promoted constructor or a quoted name.
fn character_length(text: &str) -> Option<usize> {
    let mut characters = text[1..].chars();
    let mut rest = match characters.next()? {
        '\'' | '\n' => return None,
        '\\' => {
            if characters.next()? == '^' {
                characters.next();
            }
            characters
                .as_str()
                .trim_start_matches(|c: char| c.is_ascii_alphanumeric())
        }
        _ => characters.as_str(),
    };
    rest = rest.strip_prefix('\'')?;
    Some(text.len() - rest.len())
}

/// Stops where the number does, since `2x` mentions `x`.
fn number_length(text: &str) -> usize {
    let digits_after = |at: usize, prefixes: &[&str], radix: u32| {
        let rest = prefixes.iter().find_map(|prefix| {
            text[at..]
                .strip_prefix(prefix)
                .filter(|rest| rest.starts_with(|c: char| c.is_digit(radix)))
        })?;
        Some(text.len() - rest.len() + run(rest, |c| c.is_digit(radix) || c == '_'))
    };
    digits_after(0, &["0x", "0X"], 16).unwrap_or_else(|| {
        let whole = run(text, |c| c.is_ascii_digit() || c == '_');
        let fraction = digits_after(whole, &["."], 10).unwrap_or(whole);
        digits_after(fraction, &["e", "E", "e-", "E-", "e+", "E+"], 10).unwrap_or(fraction)
    })
}

fn is_directive(after_hash: &str) -> bool {
    (after_hash.trim_start_matches([' ', '\t'])).starts_with(|c: char| c.is_ascii_alphanumeric())
}

fn directive_length(text: &str) -> usize {
    (text.match_indices('\n').map(|(at, _)| at))
        .find(|&at| !text[..at].ends_with('\\'))
        .unwrap_or(text.len())
}

fn line_length(text: &str) -> usize {
    text.find('\n').unwrap_or(text.len())
}

fn run(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|c| !belongs(c)).unwrap_or(text.len())
}

fn is_identifier(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '\'' | '\u{300}'..='\u{36f}')
}

fn is_symbol(c: char) -> bool {
    match c {
        '!' | '#' | '$' | '%' | '&' | '*' | '+' | '.' | '/' | '<' | '=' | '>' | '?' | '@'
        | '\\' | '^' | '|' | '-' | '~' | ':' => true,
        _ => !c.is_ascii() && !is_identifier(c) && !c.is_whitespace(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(source: &str, expected: &[&str]) {
        let texts: Vec<_> = code_tokens(source)
            .iter()
            .map(|token| token.text(source))
            .collect();
        assert_eq!(texts, expected);
    }

    #[test]
    fn comments_nest_and_dashes_can_be_operators() {
        check(
            "a {- b {- c -} d -} e --- f\n--> --| g",
            &["a", "e", "-->", "--|", "g"],
        );
    }

    #[test]
    fn quotes_inside_literals_end_nothing() {
        check(
            r#"'"' f' '\'' '\^\' 'Z"#,
            &["'\"'", "f'", r"'\''", r"'\^\'", "'", "Z"],
        );
        check(
            r#""\"--" "\\" "\^\" x"#,
            &[r#""\"--""#, r#""\\""#, r#""\^\""#, "x"],
        );
        check("\"a\\\n \\\" x", &["\"a\\\n \\\"", "x"]);
    }

    #[test]
    fn qualified_names_are_single_tokens() {
        check(
            "A.B.c A.. A.B f.g A. b",
            &["A.B.c", "A..", "A.B", "f", ".", "g", "A", ".", "b"],
        );
    }

    #[test]
    fn numbers_do_not_swallow_names() {
        check(
            "2x 1.5e-3y 0XFF.&.m [1..n]",
            &[
                "2", "x", "1.5e-3", "y", "0XFF", ".&.", "m", "[", "1", "..", "n", "]",
            ],
        );
    }

    #[test]
    fn columns_count_characters_and_tab_stops() {
        let columns: Vec<_> = tokens("é a\tb\n c").map(|token| token.column).collect();
        assert_eq!(columns, [0, 2, 8, 1]);
    }
}
