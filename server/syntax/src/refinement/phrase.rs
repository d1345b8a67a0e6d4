//! Tokens nested by their brackets, so that one part of an annotation can be read without the rest.

use crate::lexer::{self, Kind, Token};

/// Brackets beyond this stay loose words, which nothing can read.
const DEEPEST: usize = 32;

#[derive(Debug, PartialEq, Eq)]
pub struct Phrase {
    /// A token, or a pair of brackets such as `{}`.
    pub word: String,
    pub inside: Vec<Phrase>,
    pub kind: Kind,
    /// Its column, if it starts a line.
    pub indent: Option<usize>,
    follows_space: bool,
}

pub fn parse(text: &str) -> Vec<Phrase> {
    let (mut phrases, mut open) = (Vec::new(), Vec::new());
    for token in lexer::code_tokens(text) {
        let phrase = |word: &str, token: Token| Phrase {
            word: word.to_owned(),
            inside: Vec::new(),
            kind: token.kind,
            indent: token.starts_line.then_some(token.column),
            follows_space: text[..token.start].ends_with(char::is_whitespace),
        };
        match token.text(text) {
            ")" | "]" | "}" if let Some(at) = open.pop() => {
                let inside = phrases.split_off(at + 1);
                let group: &mut Phrase = &mut phrases[at];
                group.word += token.text(text);
                group.inside = inside;
            }
            // Haskell would take `v>-1` to have one operator.
            word @ (">-" | "<-" | ">=-" | "<=-" | "=-" | "==-" | "/=-" | "!=-" | "|~" | ">->") => {
                let (first, second) = word.split_at(if word == ">->" { 1 } else { word.len() - 1 });
                phrases.extend([phrase(first, token), phrase(second, token)]);
            }
            word => {
                if matches!(word, "(" | "[" | "{") && open.len() < DEEPEST {
                    open.push(phrases.len());
                }
                let plain = [("→", "->"), ("⇒", "=>"), ("∷", "::"), ("∀", "forall")];
                let plain = plain.iter().find(|it| it.0 == word);
                phrases.push(phrase(plain.map_or(word, |it| it.1), token));
            }
        }
    }
    phrases
}

/// What comes before and after the first of the word.
pub fn split_once<'a>(phrases: &'a [Phrase], word: &str) -> Option<(&'a [Phrase], &'a [Phrase])> {
    let at = phrases.iter().position(|it| it == word)?;
    Some((&phrases[..at], &phrases[at + 1..]))
}

/// As it was written, on one line.
pub fn written(phrases: &[Phrase]) -> String {
    let mut text = String::new();
    for phrase in phrases {
        if phrase.follows_space && !text.is_empty() {
            text.push(' ');
        }
        match phrase.word.split_at_checked(1) {
            Some((open @ ("(" | "[" | "{"), close)) => {
                text.extend([open, &written(&phrase.inside), close]);
            }
            _ => text += &phrase.word.replace('\n', " "),
        }
    }
    text
}

impl Phrase {
    /// The word without a module's name in front.
    pub fn unqualified(&self) -> &str {
        match self.kind {
            Kind::Variable | Kind::Constructor => self.word.rsplit('.').next().unwrap_or_default(),
            _ => &self.word,
        }
    }
}

impl PartialEq<str> for Phrase {
    fn eq(&self, word: &str) -> bool {
        self.word == word
    }
}
