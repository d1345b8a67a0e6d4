//! The annotations in a supplied proof: `reflect` for a helper, and a refined type for a lemma.

use std::collections::BTreeMap;

use samewise_syntax::{Token, tokens};

use super::declaration::{Function, is_plain_variable, is_whole_number};
use super::{Fault, Vocabulary, refusal};
use crate::module::THEOREM;

/// The words that begin a specification, in any release.
const KEYWORDS: &str = "LIQUID assert assume assumption automatic autosize axiomatize bound decrease define embed \
    expression fail hmeasure ignore include inline invariant laws lazy lazyvar liquid local measure \
    opaque ple predicate private qualif reflect relational rewrite rewriteWith stratified using \
    variance";
const SYMBOLS: &str = ": -> | == = /= != < <= > >= + - * / && || => ==> <=> ( ) { } [ ] ,";

pub(super) struct Annotation<'a> {
    start: usize,
    name: &'a str,
    /// `None` for `reflect`.
    refined: Option<Vec<&'a str>>,
}

impl<'a> Annotation<'a> {
    pub fn read(vocabulary: &Vocabulary, proof: &'a str, comment: &Token) -> Result<Self, Fault> {
        let (start, whole) = (comment.start, comment.text(proof));
        let inside = (whole
            .strip_prefix("{-@")
            .and_then(|it| it.strip_suffix("@-}")))
        .ok_or_else(|| refusal(start, whole))?;
        let all = Vec::from_iter(tokens(inside));
        let texts = Vec::from_iter(all.iter().map(|it| it.text(inside)));
        let (name, refined, examined) = match texts[..] {
            ["reflect", name] => (name, None, 1..2),
            [name, "::", ref rest @ ..] => (name, Some(rest.to_vec()), 0..all.len()),
            [first, second, ..] if first == "LIQUID" || second == "reflect" => {
                return Err(refusal(start, &format!("{first} {second}")));
            }
            _ => return Err(refusal(start, texts.first().unwrap_or(&whole))),
        };
        let is_allowed = |&at: &usize| {
            let (token, text) = (&all[at], texts[at]);
            (at == 1 && text == "::")
                || (is_plain_variable(token, inside) && !KEYWORDS.split(' ').any(|it| it == text))
                || is_whole_number(token, inside)
                || vocabulary.constructors.contains(text)
                || SYMBOLS.split(' ').any(|it| it == text)
        };
        match examined.into_iter().find(|it| !is_allowed(it)) {
            Some(at) => Err(refusal(start, texts[at])),
            None => Ok(Self {
                start,
                name,
                refined,
            }),
        }
    }

    pub fn fits(&self, functions: &BTreeMap<&str, Function>, all: &[Self]) -> Result<(), Fault> {
        let name = self.name;
        let signature = functions.get(name).and_then(|it| it.signature.as_ref());
        let fault = match (signature, &self.refined) {
            _ if name == THEOREM => "is stated by samewise alone",
            (None, _) => "is not a function of this proof",
            // The logic unfolds a reflected function even where its precondition is false.
            _ if all.iter().filter(|it| it.name == name).count() > 1 => {
                "can have one annotation: `reflect`, or a refined type"
            }
            (Some(plain), Some(refined)) if !is_lemma(plain, refined) => {
                "must be a function to `()`, with the same parameters in both of its types"
            }
            _ => return Ok(()),
        };
        Err((self.start, format!("`{name}` {fault}.")))
    }
}

/// Then what it claims is claimed of a value, which Liquid Haskell has seen to be reached.
fn is_lemma(plain: &[&str], refined: &[&str]) -> bool {
    let arity = |tokens: &[&str]| {
        let mut depth = 0;
        let is_outer_arrow = |it: &&&str| {
            depth += i32::from(["(", "{"].contains(it)) - i32::from([")", "}"].contains(it));
            depth == 0 && **it == "->"
        };
        tokens.iter().filter(is_outer_arrow).count()
    };
    matches!(plain, ["(", ")"] | [.., "->", "(", ")"]) && arity(plain) == arity(refined)
}
