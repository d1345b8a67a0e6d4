//! Admits a supplied proof only if it is in a small language: functions over the statement's own
//! names, made of calls and cases. Liquid Haskell takes much else on trust.

mod annotation;
mod declaration;

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use samewise_syntax::{Kind, Token, clean, code_tokens, tokens};

use self::annotation::Annotation;
use self::declaration::Function;
use crate::answer::Remark;
use crate::module::{MARKER, THEOREM};

const LONGEST_PROOF_BYTES: usize = 256 << 10;
/// The statement imports these for its own use. Liquid Haskell's types for them are faulty.
const WITHHELD: [&str; 2] = ["div", "mod"];

pub(crate) struct Admitted {
    /// With every line where it was, and nothing in it that was not examined.
    pub proof: String,
    /// Its place in the file.
    pub first_line: usize,
}

/// An offset into the proof, and what is wrong there.
type Fault = (usize, String);

/// The names that the statement defines.
struct Vocabulary<'a> {
    functions: HashSet<&'a str>,
    constructors: HashSet<&'a str>,
}

pub(crate) fn admit(statement: &str, file: &str) -> Result<Admitted, Vec<Remark>> {
    let file = clean(Path::new(""), file);
    let remark = |line, column, message| {
        vec![Remark {
            line,
            column,
            message,
        }]
    };
    let Some(marker) = file.lines().position(|it| it.trim() == MARKER) else {
        return Err(remark(1, 1, format!("This line is missing: {MARKER}")));
    };
    let proof = String::from_iter(file.lines().skip(marker + 1).flat_map(|it| [it, "\n"]));
    let first_line = marker + 2;
    let place = |text: &str, (offset, message): Fault| {
        let (before, start) = (
            &text[..offset],
            text[..offset].rfind('\n').map_or(0, |it| it + 1),
        );
        let line = first_line + before.matches('\n').count();
        remark(line, before[start..].chars().count() + 1, message)
    };
    if proof.len() > LONGEST_PROOF_BYTES {
        let limit = LONGEST_PROOF_BYTES >> 10;
        return Err(remark(
            first_line,
            1,
            format!("A proof can have at most {limit} KB."),
        ));
    }
    let proof = without_comments(&proof).map_err(|it| place(&proof, it))?;
    examine(&Vocabulary::of(statement), &proof).map_err(|it| place(&proof, it))?;
    Ok(Admitted { proof, first_line })
}

impl<'a> Vocabulary<'a> {
    fn of(statement: &'a str) -> Self {
        let all = code_tokens(statement);
        let of_kind = |kind, is_defined: fn(&Token) -> bool| {
            let found = all.iter().filter(|it| it.kind == kind && is_defined(it));
            HashSet::from_iter(found.map(|it| it.text(statement)))
        };
        let mut functions = of_kind(Kind::Variable, |it| it.column == 0);
        functions.retain(|it| !["module", "import", "data", "infixl", "x", THEOREM].contains(it));
        let mut constructors = of_kind(Kind::Constructor, |_| true);
        functions.extend(["not", "otherwise"]);
        constructors.extend(["True", "False"]);
        Self {
            functions,
            constructors,
        }
    }
}

/// Comments become spaces, and each annotation takes one line: a second line could begin another.
fn without_comments(proof: &str) -> Result<String, Fault> {
    let (mut text, mut end) = (String::new(), 0);
    for token in tokens(proof) {
        let (space, own) = (&proof[end..token.start], token.text(proof));
        text.extend(
            space
                .chars()
                .map(|it| if "\n\t".contains(it) { it } else { ' ' }),
        );
        end = token.end;
        if token.kind != Kind::Comment {
            text += own;
        } else if let Some(inside) = own.strip_prefix("{-@") {
            let unclosed = || (token.start, "An annotation ends with `@-}`.".into());
            let inside = inside.strip_suffix("@-}").ok_or_else(unclosed)?;
            let words = Vec::from_iter(inside.split_whitespace()).join(" ");
            text += &format!(
                "{{-@ {words} @-}}{}",
                "\n".repeat(own.matches('\n').count())
            );
        } else {
            text.extend(own.chars().map(|it| if it == '\n' { it } else { ' ' }));
        }
    }
    Ok(text + "\n")
}

fn examine(vocabulary: &Vocabulary, proof: &str) -> Result<(), Fault> {
    if let Some(at) = proof.find(|it: char| !it.is_ascii()) {
        return Err((at, "Outside comments, a proof is written in ASCII.".into()));
    }
    let (annotations, code): (Vec<_>, Vec<_>) =
        tokens(proof).partition(|it| it.kind == Kind::Comment);
    let annotations = annotations
        .iter()
        .map(|it| Annotation::read(vocabulary, proof, it));
    let annotations = annotations.collect::<Result<Vec<_>, _>>()?;
    let functions = declaration::functions(vocabulary, proof, &code)?;
    for annotation in &annotations {
        annotation.fits(&functions, &annotations)?;
    }
    if !functions.contains_key(THEOREM) {
        return Err((0, format!("The proof must define `{THEOREM}`.")));
    }
    refuse_cycles(&functions)
}

/// Liquid Haskell has passed endless recursion between functions, and in constants.
fn refuse_cycles(functions: &BTreeMap<&str, Function>) -> Result<(), Fault> {
    let mut open = BTreeMap::from_iter(functions);
    loop {
        let waits = |name: &str, function: &Function| {
            (function.uses.iter())
                .any(|it| open.contains_key(it) && (*it != name || function.is_constant))
        };
        let settled = Vec::from_iter(open.iter().filter(|it| !waits(it.0, it.1)).map(|it| *it.0));
        if settled.is_empty() {
            break;
        }
        settled.into_iter().for_each(|it| _ = open.remove(it));
    }
    open.iter().next().map_or(Ok(()), |(name, function)| {
        let rule = "Only a function with parameters can be recursive, and only by calling itself";
        Err((
            function.start,
            format!("{rule}. `{name}` rests on other recursion."),
        ))
    })
}

fn refusal(at: usize, text: &str) -> Fault {
    (at, format!("`{text}` is not allowed in a proof."))
}

#[cfg(test)]
mod tests;
