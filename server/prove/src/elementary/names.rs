//! Names that Haskell accepts, and that no checker has a meaning of its own for.

use std::collections::HashSet;

use samewise_term::Type;

use super::theory::Expr;
use crate::show::{Flavour, Namer};
use crate::store::Term;

const OPERATORS: [(&str, &str); 14] = [
    ("++", "append"),
    (".", "compose"),
    ("$", "apply"),
    ("==", "equal"),
    ("/=", "unequal"),
    ("<", "less"),
    ("<=", "atMost"),
    (">", "greater"),
    (">=", "atLeast"),
    ("&&", "both"),
    ("||", "orElse"),
    ("!!", "index"),
    ("<>", "combine"),
    (">>=", "bind"),
];

/// The top-level names that are taken.
#[derive(Default)]
pub(super) struct Names(HashSet<String>);

/// The variables in scope, and what each is written as.
#[derive(Clone, Default)]
pub(super) struct Scope {
    bound: Vec<(Term, Expr)>,
    /// As it was after the last variable here.
    namer: Namer,
}

impl Names {
    /// With a number before the suffix, if that is needed to make it new.
    pub fn claim(&mut self, stem: &str, suffix: &str) -> String {
        let numbers = [String::new()].into_iter();
        let mut names = (numbers.chain((2..).map(|it| it.to_string())))
            .map(|number| format!("{stem}{number}{suffix}"));
        let name = names.find(|it| self.0.insert(it.clone()));
        name.expect("there is no end of numbers")
    }
}

pub(super) fn function_stem(name: &str) -> String {
    // The desugarer's name for the loop of a comprehension.
    let name = if name == "ds" { "comprehension" } else { name };
    let mut operators = OPERATORS.iter();
    let known = operators.find(|it| it.0 == name || it.0 == name.trim_end_matches('.'));
    known.map_or_else(
        || word(name, char::is_ascii_lowercase).unwrap_or("operator".into()),
        |it| it.1.into(),
    )
}

pub(super) fn constructor_stem(name: &str, is_type: bool) -> String {
    match name {
        "[]" => if is_type { "List" } else { "Nil" }.into(),
        ":" => "Cons".into(),
        "()" => "Unit".into(),
        _ if name.starts_with("(,") => format!("Tuple{}", name.len() - 1),
        _ => word(name, char::is_ascii_uppercase).unwrap_or("Infix".into()),
    }
}

fn word(name: &str, may_begin: fn(&char) -> bool) -> Option<String> {
    let letters = name.chars().filter(char::is_ascii_alphanumeric);
    Some(String::from_iter(letters.skip_while(|it| !may_begin(it)))).filter(|it| !it.is_empty())
}

pub(super) fn flavour(ty: &Type) -> Flavour {
    match ty {
        Type::Function(..) => Flavour::Function,
        _ if ty.is(Type::INT) => Flavour::Number,
        _ if ty.name().is_some_and(|it| it.text() == "List'") => Flavour::List,
        _ => Flavour::Other,
    }
}

impl Scope {
    pub fn bind(&mut self, namer: &mut Namer, variable: Term, flavour: Flavour) -> String {
        let name = namer.next(flavour, |round| round.to_string());
        self.namer = namer.clone();
        self.alias(variable, Expr::atom(&name));
        name
    }

    pub fn variables(&self) -> Vec<Term> {
        self.bound.iter().map(|it| it.0).collect()
    }

    pub fn namer(&self) -> Namer {
        self.namer.clone()
    }

    pub fn alias(&mut self, variable: Term, value: Expr) {
        self.bound.push((variable, value));
    }

    pub fn get(&self, variable: Term) -> Option<&Expr> {
        let found = self.bound.iter().rfind(|it| it.0 == variable);
        found.map(|it| &it.1)
    }

    pub fn name(&self, variable: Term) -> Option<&str> {
        match self.get(variable)? {
            Expr::Call(name, _) => Some(name),
            _ => None,
        }
    }
}
