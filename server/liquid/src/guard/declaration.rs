//! The Haskell in a supplied proof.

use std::collections::{BTreeMap, BTreeSet};

use samewise_syntax::{Kind, Token};

use super::{Fault, Vocabulary, WITHHELD, refusal};
use crate::module::THEOREM;

const KEYWORDS: [&str; 6] = ["case", "of", "if", "then", "else", "_"];
/// With those that an extension adds.
const OTHER_KEYWORDS: &str = "class data default deriving do forall foreign import in infix infixl \
    infixr instance let mdo module newtype pattern proc rec static type where";
const OPERATORS: [&str; 15] = [
    "=", "->", "|", "?", "+", "-", "*", "==", "/=", "<", "<=", ">", ">=", "&&", "||",
];

#[derive(Default)]
pub(super) struct Function<'a> {
    pub start: usize,
    /// The tokens of its type.
    pub signature: Option<Vec<&'a str>>,
    pub uses: BTreeSet<&'a str>,
    pub is_constant: bool,
    has_equation: bool,
}

pub(super) fn functions<'a>(
    vocabulary: &Vocabulary,
    proof: &'a str,
    code: &[Token],
) -> Result<BTreeMap<&'a str, Function<'a>>, Fault> {
    // First, since the names that one binds would be blamed for it.
    if let Some(it) = code.iter().find(|it| is_other_keyword(it.text(proof))) {
        return Err(refusal(it.start, it.text(proof)));
    }
    let declarations = Vec::from_iter(code.chunk_by(|_, next| next.column > 0));
    let mut functions = BTreeMap::<_, Function>::new();
    for declaration in &declarations {
        let (first, name) = (declaration[0], declaration[0].text(proof));
        if first.column > 0 || !is_plain_variable(&first, proof) || KEYWORDS.contains(&name) {
            return Err(refusal(first.start, name));
        }
        if vocabulary.functions.contains(name) {
            return Err((first.start, format!("`{name}` belongs to the statement.")));
        }
        functions.entry(name).or_default().start = first.start;
    }
    let names = BTreeSet::from_iter(functions.keys().copied());
    for declaration in declarations {
        let (first, rest) = (declaration[0], &declaration[1..]);
        let function = (functions.get_mut(first.text(proof))).expect("each name was entered");
        if rest.first().is_some_and(|it| it.text(proof) == "::") {
            signature(vocabulary, proof, &rest[1..])?;
            function.signature = Some(rest[1..].iter().map(|it| it.text(proof)).collect());
        } else {
            let is_known = |it: &str| names.contains(it) || vocabulary.functions.contains(it);
            function.is_constant |= equation(vocabulary, proof, rest, is_known)? == 0;
            function.uses.extend(rest.iter().map(|it| it.text(proof)));
            function.has_equation = true;
        }
    }
    for (&name, function) in &functions {
        // Without a signature GHC makes recursion local, where it has gone unchecked.
        let fault = match (function.signature.is_some(), name == THEOREM) {
            (true, true) => "has its signature in the statement",
            (false, false) => "needs a type signature",
            _ if !function.has_equation => "needs an equation",
            _ => continue,
        };
        return Err((function.start, format!("`{name}` {fault}.")));
    }
    Ok(functions)
}

pub(super) fn is_plain_variable(token: &Token, text: &str) -> bool {
    let name = token.text(text);
    token.kind == Kind::Variable
        && name
            .chars()
            .all(|it| it.is_alphanumeric() || "_'".contains(it))
        && !is_other_keyword(name)
}

fn is_other_keyword(name: &str) -> bool {
    OTHER_KEYWORDS.split(' ').any(|it| it == name)
}

pub(super) fn is_whole_number(token: &Token, text: &str) -> bool {
    token.kind == Kind::Literal && token.text(text).bytes().all(|it| it.is_ascii_digit())
}

/// It has no constraints, since Liquid Haskell confuses instances.
fn signature(vocabulary: &Vocabulary, proof: &str, tokens: &[Token]) -> Result<(), Fault> {
    let is_allowed = |it: &&Token| {
        let text = it.text(proof);
        is_plain_variable(it, proof)
            || vocabulary.constructors.contains(text)
            || ["->", "(", ")"].contains(&text)
    };
    let refused = tokens.iter().find(|it| !is_allowed(it));
    refused.map_or(Ok(()), |it| Err(refusal(it.start, it.text(proof))))
}

/// Gives the number of tokens in its patterns.
fn equation(
    vocabulary: &Vocabulary,
    proof: &str,
    tokens: &[Token],
    is_known: impl Fn(&str) -> bool,
) -> Result<usize, Fault> {
    let text = |at: usize| tokens[at].text(proof);
    let patterns = (0..tokens.len()).take_while(|&at| !["=", "|"].contains(&text(at)));
    let patterns = patterns.count();
    let mut bound = BTreeSet::from_iter((0..patterns).map(text));
    for arrow in (1..tokens.len()).filter(|&at| text(at) == "->") {
        let is_pattern = |&at: &usize| {
            !["of", ";", "{", "->", "="].contains(&text(at)) && !tokens[at + 1].starts_line
        };
        bound.extend((0..arrow).rev().take_while(is_pattern).map(text));
    }
    let mut braces = 0;
    for (at, token) in tokens.iter().enumerate() {
        let own = text(at);
        let is_allowed = match own {
            "(" | ")" => true,
            // A case with no alternatives would claim that it is never reached.
            "of" => (at + 1..tokens.len())
                .map(text)
                .find(|it| !["{", ";"].contains(it))
                .is_some_and(|it| !["}", ")"].contains(&it)),
            "{" if at > 0 && text(at - 1) == "of" => {
                braces += 1;
                true
            }
            ";" => braces > 0,
            "}" if braces > 0 => {
                braces -= 1;
                true
            }
            _ if WITHHELD.contains(&own) => false,
            _ if is_plain_variable(token, proof) => {
                KEYWORDS.contains(&own) || bound.contains(own) || is_known(own)
            }
            // An operator among the patterns would be what the equation defines.
            _ if OPERATORS.contains(&own) => at >= patterns,
            _ => is_whole_number(token, proof) || vocabulary.constructors.contains(own),
        };
        if !is_allowed {
            return Err(refusal(token.start, own));
        }
    }
    match tokens.last() {
        Some(last) if braces > 0 => Err((last.start, "A `{` is not closed.".into())),
        _ => Ok(patterns),
    }
}
