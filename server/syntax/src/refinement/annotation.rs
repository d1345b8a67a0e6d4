//! Sorts a module's `{-@ … @-}` comments into signatures, aliases and measures.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::phrase::{self, Phrase, split_once};
use crate::block::{Block, Placed};
use crate::declaration::Role;
use crate::lexer::{self, Kind, Token};

/// The aliases that Liquid Haskell gives every module.
pub static BUILT_IN: LazyLock<Annotations> = LazyLock::new(|| {
    let mut annotations = Annotations::default();
    for alias in [
        "type Nat = {v:Int | v >= 0}",
        "type Nat64 = {v:Int64 | v >= 0}",
        "type Even = {v:Int | v mod 2 == 0}",
        "type Odd = {v:Int | v mod 2 == 1}",
        "type GeInt N = {v:Int | v >= N}",
        "type LeInt N = {v:Int | v <= N}",
        "type BNat N = {v:Nat | v <= N}",
        "type TT = {v:Bool | v}",
        "type FF = {v:Bool | not v}",
        "predicate Max V X Y = if X > Y then V == X else V == Y",
        "predicate Min V X Y = if X < Y then V == X else V == Y",
    ] {
        annotations.add(phrase::parse(alias), &|_| Some(Vec::new()));
    }
    annotations
});

const KEYWORDS: &str = "assert assume class data define embed ignore inline instance invariant lazy \
    measure newtype predicate qualif reflect type";

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Annotations {
    pub signatures: Vec<Signature>,
    pub types: HashMap<String, Alias>,
    pub predicates: HashMap<String, Alias>,
    /// Whether each measure or reflected function is the Haskell function of its name.
    pub measures: HashMap<String, bool>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Signature {
    pub names: Vec<String>,
    /// The [`instance_head`] that it is confined to. Empty if there is none.
    pub instance: Vec<String>,
    pub body: Vec<Phrase>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Alias {
    pub parameters: Vec<String>,
    pub body: Vec<Phrase>,
}

/// Given a name, the instance that a signature for it is confined to. `None` if it is a local name.
type Owner<'a> = dyn Fn(&str) -> Option<Vec<String>> + 'a;

impl Annotations {
    pub fn read(text: &str, comments: &[Token], body: &Block) -> Annotations {
        let mut annotations = Annotations::default();
        for comment in comments {
            let inside = comment.text(text).strip_prefix("{-@");
            let Some(inside) = inside.and_then(|it| it.strip_suffix("@-}")) else {
                continue;
            };
            let before = body.items.partition_point(|it| it.start < comment.start);
            let enclosing = (body.items[..before].last())
                .filter(|it| comment.start < it.range().end || comment.column > it.column);
            let owner = |name: &str| match enclosing {
                Some(item) if let Some(members) = &item.members => {
                    let at = comment.start - item.start;
                    let member = members.items.iter().rfind(|it| it.start < at);
                    if member.is_some_and(|it| binds_locally(it, name)) {
                        None
                    } else if item.role() == Role::Instance && members.binds(name) {
                        Some(instance_head(&phrase::parse(&item.source)))
                    } else {
                        Some(Vec::new())
                    }
                }
                Some(item) if binds_locally(item, name) => None,
                _ => Some(Vec::new()),
            };
            let padded = " ".repeat(comment.column + "{-@".len()) + inside;
            for declaration in declarations(phrase::parse(&padded)) {
                annotations.add(declaration, &owner);
            }
        }
        annotations
    }

    fn add(&mut self, mut phrases: Vec<Phrase>, owner: &Owner) {
        let [keyword, name, ..] = &phrases[..] else {
            return;
        };
        // A function may be called `measure`.
        let is_keyword = name != "::" && name != ",";
        match keyword.word.as_str() {
            "type" if is_keyword => self.types.extend(Alias::read(phrases)),
            "predicate" if is_keyword => self.predicates.extend(Alias::read(phrases)),
            "measure" | "reflect" | "inline" | "define" if is_keyword => {
                *self.measures.entry(name.word.clone()).or_insert(true) &= phrases.len() == 2;
            }
            "class" | "instance" if name == "measure" => {
                (self.measures).extend(phrases.get(2).map(|it| (it.word.clone(), false)));
            }
            "class" | "instance" => {
                let instance = (keyword == "instance").then(|| instance_head(&phrases));
                if let Some(at) = phrases.iter().position(|it| it == "where") {
                    let mut members = phrases.split_off(at + 1);
                    if members.first().is_some_and(|it| it == "{}") {
                        members = members.swap_remove(0).inside;
                    }
                    for member in declarations(members) {
                        self.add_signature(member, &|_| Some(instance.clone().unwrap_or_default()));
                    }
                }
            }
            "assume" | "assert" if is_keyword => self.add_signature(phrases.split_off(1), owner),
            _ => self.add_signature(phrases, owner),
        }
    }

    fn add_signature(&mut self, mut phrases: Vec<Phrase>, owner: &Owner) {
        let Some((names, _)) = split_once(&phrases, "::") else {
            return;
        };
        let length = names.len();
        let names = names.split(|it| it == ",").map(|name| match name {
            [name] if name == "()" => {
                Some(String::from_iter(name.inside.iter().map(|it| &*it.word)))
            }
            [name] => Some(name.word.clone()),
            _ => None,
        });
        if let Some(mut names) = names.collect::<Option<Vec<_>>>() {
            names.retain(|it| owner(it).is_some());
            self.signatures.push(Signature {
                instance: names.first().and_then(|it| owner(it)).unwrap_or_default(),
                names,
                body: phrases.split_off(length + 1),
            });
        }
    }
}

impl Alias {
    /// From `KEYWORD Name parameters = body`, which is also how Haskell writes a synonym.
    pub fn read(mut phrases: Vec<Phrase>) -> Option<(String, Alias)> {
        let body = phrases.split_off(phrases.iter().position(|it| it == "=")? + 1);
        phrases.pop();
        let mut words = phrases.into_iter().skip(1).map(|it| it.word);
        let name = words.next()?;
        let parameters = words.collect();
        Some((name, Alias { parameters, body }))
    }
}

/// The class and the types of an instance. Its context and variables may be spelt another way.
pub fn instance_head(instance: &[Phrase]) -> Vec<String> {
    fn names(phrases: &[Phrase]) -> Vec<String> {
        let of = |it: &Phrase| match it.kind {
            Kind::Constructor => vec![it.unqualified().to_owned()],
            _ if it == "[]" || it == "," => [vec![it.word.clone()], names(&it.inside)].concat(),
            _ => names(&it.inside),
        };
        phrases.iter().flat_map(of).collect()
    }
    let head = split_once(instance, "where").map_or(instance, |it| it.0);
    names(split_once(head, "=>").map_or(head, |it| it.1))
}

/// One comment may hold several. Indentation alone cannot part them, since older versions of
/// Liquid Haskell let a declaration continue at any column.
fn declarations(mut phrases: Vec<Phrase>) -> Vec<Vec<Phrase>> {
    let margin = phrases
        .first()
        .and_then(|it| it.indent)
        .unwrap_or(usize::MAX);
    let mut found = Vec::new();
    for at in (1..phrases.len()).rev() {
        let (last, first) = (&phrases[at - 1], &phrases[at]);
        let starts = first.indent.is_some_and(|it| it <= margin)
            && last.kind != Kind::Operator
            && last != ","
            && (KEYWORDS.split_whitespace().any(|it| first == it)
                || phrases
                    .get(at + 1)
                    .is_some_and(|it| it == "::" || it == ","));
        if starts || last == ";" {
            found.push(phrases.split_off(at));
        }
    }
    found.push(phrases);
    for declaration in &mut found {
        declaration.pop_if(|it| &*it == ";");
    }
    found.reverse();
    found
}

/// Whether a `where` or a `let` in the item seems to define the name.
fn binds_locally(item: &Placed, name: &str) -> bool {
    let tokens = lexer::code_tokens(&item.source);
    let text = |token: &Token| token.text(&item.source);
    let opens = |token: &Token| matches!(text(token), "where" | "let");
    let is_defined = |at: usize| {
        let mut line = tokens[at + 1..].iter().take_while(|it| !it.starts_line);
        opens(&tokens[at - 1])
            || (tokens[at].starts_line || matches!(text(&tokens[at - 1]), ";" | "{"))
                && line.any(|it| matches!(text(it), "=" | "|" | "::"))
    };
    let first = tokens.iter().position(opens).unwrap_or(tokens.len());
    // An operator is not first in its equation, so there a mention has to do.
    (first + 1..tokens.len()).any(|at| {
        text(&tokens[at]) == name && (tokens[at].kind == Kind::Operator || is_defined(at))
    })
}
