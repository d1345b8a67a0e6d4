//! Reads a refinement in Liquid Haskell's logic, and shows it again with its aliases expanded.

use std::collections::HashMap;

use super::annotation::BUILT_IN;
use super::domain::{Domain, Sort};
use super::phrase::Phrase;
use super::scope::{Declared, Limit, Meaning, Scope, Unreadable};
use crate::lexer::Kind;

const IMPLICATION: u8 = 1;
pub const CONJUNCTION: u8 = 3;
pub const COMPARISON: u8 = 4;
const APPLICATION: u8 = 9;

const UNKNOWN_SYNTAX: &str = "this refinement";

pub enum Term<'a> {
    Value(Value),
    /// A number, a character, a string, `true` or `false`.
    Literal(&'a str),
    /// One of the logic's own functions, or its prefix `-`.
    Primitive(&'a str, Box<Term<'a>>),
    /// A Haskell function or constructor.
    Call(&'a str, Vec<Term<'a>>, Domain),
    Binary(&'a str, Box<[Term<'a>; 2]>),
    If(Box<[Term<'a>; 3]>),
}

/// An argument, or a part of one.
#[derive(Clone)]
pub struct Value {
    pub code: String,
    pub shown: String,
    pub domain: Domain,
}

/// `mod` binds more loosely than `+`, unlike Haskell's.
pub fn precedence(operator: &str) -> Option<u8> {
    Some(match operator {
        "=>" | "==>" | "<=>" => IMPLICATION,
        "||" => 2,
        "&&" => CONJUNCTION,
        "=" | "==" | "!=" | "/=" | "<" | "<=" | ">" | ">=" => COMPARISON,
        "mod" => 5,
        "+" | "-" => 6,
        "*" | "/" => 7,
        _ => return None,
    })
}

pub struct Reader<'a, 'b> {
    pub declared: &'a Declared<'a>,
    pub values: &'b HashMap<usize, Value>,
    pub limit: Limit,
}

type Read<'a> = Result<Term<'a>, Unreadable>;

impl<'a> Reader<'a, '_> {
    pub fn whole(&self, mut phrases: &'a [Phrase], scope: &Scope<'a>) -> Read<'a> {
        let term = self.operation(&mut phrases, scope, 0)?;
        phrases
            .is_empty()
            .then_some(term)
            .ok_or(UNKNOWN_SYNTAX.into())
    }

    fn operation(&self, rest: &mut &'a [Phrase], scope: &Scope<'a>, least: u8) -> Read<'a> {
        let next = |rest: &'a [Phrase]| {
            let word = rest.first()?.word.as_str();
            Some((word, precedence(word)?))
        };
        let mut left = self.limit.step(|| self.operand(rest, scope, least))?;
        while let Some((operator, level)) = next(rest).filter(|it| it.1 >= least) {
            rest.split_off_first();
            let tighter = level + u8::from(level >= COMPARISON);
            let later = rest.iter().take_while(|it| *it != "then" && *it != "else");
            let mut later = later.filter(|it| precedence(&it.word) == Some(IMPLICATION));
            let right = self.limit.step(|| self.operation(rest, scope, tighter))?;
            // Versions of Liquid Haskell group these differently.
            let is_ambiguous = match operator {
                "=>" | "==>" => later.any(|it| it != operator),
                "=" => {
                    (left.is_formula() || right.is_formula()) && (least > 0 || next(rest).is_some())
                }
                _ => false,
            };
            if is_ambiguous {
                return Err("this without parentheses".into());
            }
            left = Term::Binary(operator, Box::new([left, right]));
        }
        Ok(left)
    }

    fn operand(&self, rest: &mut &'a [Phrase], scope: &Scope<'a>, least: u8) -> Read<'a> {
        let first = rest.split_off_first().ok_or(UNKNOWN_SYNTAX)?;
        Ok(match first.word.as_str() {
            "-" => Term::Primitive("-", self.operation(rest, scope, APPLICATION)?.into()),
            "not" | "~" => Term::Primitive("not", self.operation(rest, scope, COMPARISON)?.into()),
            "if" => {
                let mut before = |word: &str| {
                    let term = self.operation(rest, scope, 0)?;
                    let ends = rest.split_off_first().is_some_and(|it| it == word);
                    ends.then_some(term).ok_or(Unreadable::from(UNKNOWN_SYNTAX))
                };
                let (condition, yes) = (before("then")?, before("else")?);
                // In `v = if a then b else c && d`, the last branch is a number.
                let least = if least > COMPARISON {
                    COMPARISON + 1
                } else {
                    0
                };
                Term::If(Box::new([
                    condition,
                    yes,
                    self.operation(rest, scope, least)?,
                ]))
            }
            _ => {
                let is_argument = |it: &&Phrase| {
                    it.kind != Kind::Operator && !matches!(&*it.word, "then" | "else" | "mod")
                };
                let arguments;
                (arguments, *rest) = rest.split_at(rest.iter().take_while(is_argument).count());
                self.application(first, arguments, scope)?
            }
        })
    }

    fn application(&self, head: &'a Phrase, given: &'a [Phrase], scope: &Scope<'a>) -> Read<'a> {
        let module = self.declared.module;
        let name = super::local_name(module, &head.word);
        match (scope.get(&head.word), name, given) {
            (Some(Meaning::Value(it)), _, []) => {
                return Ok(Term::Value(self.values.get(it).ok_or(name)?.clone()));
            }
            (Some(Meaning::Given(phrases, outer)), _, []) => return self.whole(phrases, outer),
            (Some(_), ..) => return Err(name.into()),
            (_, "()" | "{}", []) => return self.whole(&head.inside, scope),
            (_, "[]", []) if head.inside.is_empty() => {
                return Ok(Term::Call(
                    name,
                    vec![],
                    Domain {
                        sort: Sort::List,
                        ..Domain::default()
                    },
                ));
            }
            (_, "true" | "True", []) => return Ok(Term::Literal("true")),
            (_, "false" | "False", []) => return Ok(Term::Literal("false")),
            (.., []) if head.kind == Kind::Literal && !name.contains('\n') => {
                return Ok(Term::Literal(name));
            }
            _ if !matches!(head.kind, Kind::Variable | Kind::Constructor) => {
                return Err(UNKNOWN_SYNTAX.into());
            }
            _ => {}
        }
        let is_own = module.declares(name);
        let built_in = || BUILT_IN.predicates.get(name).filter(|_| !is_own);
        if let Some(alias) = module.annotations.predicates.get(name).or_else(built_in) {
            return self.whole(&alias.body, &scope.entering(alias, given).ok_or(name)?);
        }
        let read = |at: usize| self.whole(&given[at..=at], scope);
        let is_haskell = match (module.annotations.measures.get(name), name, given.len()) {
            (Some(&is_haskell), ..) => is_haskell && is_own,
            (_, "len" | "fst" | "snd" | "isJust" | "isLeft", 1) => {
                return Ok(Term::Primitive(name, read(0)?.into()));
            }
            (_, "mod" | "div", 2) if !is_own => {
                let operator = if name == "mod" { "mod" } else { "/" };
                return Ok(Term::Binary(operator, Box::new([read(0)?, read(1)?])));
            }
            (.., 0) if head.kind == Kind::Constructor => true,
            // An imported function may only share its name with the measure that is meant.
            _ => is_own || matches!(name, "Just" | "Left" | "Right"),
        };
        if !is_haskell {
            return Err(name.into());
        }
        Ok(Term::Call(
            name,
            (0..given.len()).map(read).collect::<Result<_, _>>()?,
            Domain::of_result(self.declared, name),
        ))
    }
}

impl Term<'_> {
    fn is_formula(&self) -> bool {
        match self {
            Term::Binary(operator, _) => precedence(operator) <= Some(COMPARISON),
            _ => matches!(self, Term::Primitive("not", _)),
        }
    }

    /// In parentheses, if it binds more loosely than `least`.
    pub fn show(&self, least: u8) -> String {
        let applied = |name: &str, arguments: &[Term]| {
            let arguments = arguments
                .iter()
                .map(|it| format!(" {}", it.show(APPLICATION + 1)));
            (APPLICATION, name.to_owned() + &String::from_iter(arguments))
        };
        let (level, text) = match self {
            Term::Value(value) => return value.shown.clone(),
            Term::Literal(text) => return (*text).to_owned(),
            Term::Call(name, arguments, _) if arguments.is_empty() => return (*name).to_owned(),
            Term::Call(name, arguments, _) => applied(name, arguments),
            Term::Primitive("-", term) => (6, format!("-{}", term.show(APPLICATION))),
            Term::Primitive(name, term) => applied(name, std::slice::from_ref(term)),
            Term::Binary(operator, terms) => {
                let level = precedence(operator).unwrap_or(0);
                let (left, right) = match level {
                    IMPLICATION | COMPARISON => (level + 1, level + 1),
                    ..COMPARISON => (level, level),
                    // So that it cannot be taken to bind as Haskell's does.
                    _ if *operator == "mod" => (APPLICATION, APPLICATION),
                    _ => (level, level + 1),
                };
                (
                    level,
                    format!(
                        "{} {operator} {}",
                        terms[0].show(left),
                        terms[1].show(right)
                    ),
                )
            }
            Term::If(terms) => {
                let [condition, yes, no] = terms.each_ref().map(|it| it.show(0));
                (0, format!("if {condition} then {yes} else {no}"))
            }
        };
        if level < least {
            format!("({text})")
        } else {
            text
        }
    }
}
