//! Spots what looks like a key, a token or a password. A false alarm costs only one pair.

use std::sync::LazyLock;

use regex::bytes::{Regex, RegexSet};
use samewise_syntax::code_tokens;

const PATTERNS: [&str; 12] = [
    r"-----BEGIN [A-Z ]*PRIVATE KEY",
    r"\b(AKIA|ASIA)[A-Z0-9]{16}",
    r"\b(gh[pousr]_|github_pat_|glpat-|hf_|npm_|pypi-|xox[a-z]-|AIza|SG\.|sk-|[sr]k_(live|test)_)[A-Za-z0-9_-]{16,}",
    r"\beyJ[A-Za-z0-9_-]{8,}\.[A-Za-z0-9_-]{8,}",
    r#"://[^/\s:@"]*:[^/\s@"]{3,}@"#,
    r"\b(Bearer|Basic) [A-Za-z0-9+/_.=-]{16,}",
    r"hooks\.slack\.com/services/\w+",
    // A string that is bound to such a name, compared with it or paired with it.
    r#"(?i)(passw(or)?d|passphrase|pwd|secret|credential|(api|access|private|signing|auth)[_-]?key|(api|access|auth|bearer|refresh|session)[_-]?token)[\w']*"?\s*((\w+\s*)?(==|/=)|=|,|\.=|:)?\s*(Just\s+|[\w.]*pack\s+|[A-Z]\w*\s+)?"[^"\s]{4,}""#,
    r#"(?i)\b(token|key)\s*==?\s*"[^"\s]*([0-9][a-z]|[a-z][0-9])[^"\s]{6,}""#,
    // Anywhere in such a name's equation, a word with a digit or a sign. A passphrase has spaces.
    r#"(?i)(pass(w(or)?d)?(\b|_)|pwd|secret|credential|token|(api|access|private|signing|auth)[_-]?key)[^"\n=]*=[^"\n]*"([^"\s]{3,}[0-9!#$&@][^"\s]{2,}|[^"\s]{6,}[0-9!#$&@])[^"\s]*""#,
    r#"(?i)pass(word|phrase)'*\s*=\s*"[^"]{8,}""#,
    // In a connection string or a comment.
    r#"(?i)("|--)[^"\n]*\b(passw(or)?d|pwd|secret|api[_-]?key|token)( is |=|: ?)[^\s"]*[0-9][^\s"]*"#,
];
/// Below this many changes between letters of either case and digits, a word is no key.
const LEAST_CHANGES_PER_CHARACTER: f64 = 0.3;

pub(crate) fn is_in(text: &str) -> bool {
    static KNOWN: LazyLock<RegexSet> = LazyLock::new(|| {
        RegexSet::new(PATTERNS.map(|it| format!("(?-u){it}"))).expect("they are valid")
    });
    static WORD: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("(?-u)[A-Za-z0-9+/]{24,}").expect("it is valid"));
    let is_name = |word: &[u8]| {
        code_tokens(text)
            .iter()
            .any(|it| it.text(text).as_bytes().ends_with(word))
    };
    let mut words = WORD.find_iter(text.as_bytes()).map(|it| it.as_bytes());
    KNOWN.is_match(text.as_bytes()) || words.any(|it| seems_random(it) && !is_name(it))
}

fn seems_random(word: &[u8]) -> bool {
    let class = |it: u8| (it.is_ascii_digit(), it.is_ascii_uppercase());
    let changes = word
        .array_windows()
        .filter(|&&[a, b]| class(a) != class(b))
        .count();
    word.iter().any(u8::is_ascii_digit)
        && changes as f64 >= LEAST_CHANGES_PER_CHARACTER * word.len() as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_and_passwords_are_spotted() {
        // In pieces, so that this file sets off no other scanner.
        for pieces in [
            ["\"AKIA", "IOSFODNN7EXAMPLE\""],
            ["ghp", "_abcdefghijklmnopqrstuvwxyzabcdefghij"],
            ["\"sk", "-proj-abcdefghijklmnopqrstuv\""],
            ["-----BEGIN RSA ", "PRIVATE KEY-----"],
            ["\"postgres://admin:", "hunter2@db/shop\""],
            ["dbPassword = ", "\"hunter\""],
            ["check p = password p == ", "\"opensesame\""],
            ["apiKey = T.pack ", "\"abcdef\""],
            ["[(\"client_secret\", ", "\"abcdef\")]"],
            ["adminPass = ", "\"Tr0ub4dor&3\""],
            ["dbPassword Prod = ", "\"S3cr3t!pw\""],
            ["passphrase = ", "\"correct horse battery staple\""],
            ["herokuToken = ", "\"01234567-89ab-cdef-0123-456789abcdef\""],
            ["secretKeyBase = id $ ", "\"k9!fj2#Lq0zz\""],
            ["token = ", "\"a1b2c3d4e5\""],
            ["\"host=db pass", "word=hunter2\""],
            ["-- the password ", "is hunter2"],
            ["salt = \"9f86d081884c7d65", "9a2feaa0c55ad015\""],
            ["x = \"wJalrXUtnFEMI/K7MDENG", "/bPxRfiCYEXAMPLEKEY\""],
        ] {
            assert!(is_in(&pieces.concat()), "{pieces:?}");
        }
    }

    #[test]
    fn ordinary_code_is_not() {
        for code in [
            "isStrong password = length password >= 8",
            "check password | null password = Left \"no password given\"",
            "token = \"identifier\"",
            "key = \"name\"",
            "alphabet = \"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789\"",
            "big = 1234567890123456789012345678901234567890",
            "home = \"https://example.org:8080/docs\"",
            "decodeUtf8WithReplacementOfBase64Input",
        ] {
            assert!(!is_in(code), "{code}");
        }
    }
}
