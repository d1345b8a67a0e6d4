//! Gathers what a refined type asks of a value and of the values inside it.

use std::collections::HashMap;

use super::domain::Domain;
use super::haskell;
use super::logic::{CONJUNCTION, Reader, Term, Value};
use super::phrase::Phrase;
use super::scope::{Declared, Limit, Meaning, Scope, Unreadable};
use super::types::Type;

pub struct Condition {
    pub shown: String,
    pub code: String,
    /// How it is shown beside an `&&`.
    conjunct: String,
}

/// `None` where every value will do.
type Found = Result<Option<Condition>, Unreadable>;

pub struct Conditions<'a> {
    pub declared: &'a Declared<'a>,
    pub values: HashMap<usize, Value>,
}

impl<'a> Conditions<'a> {
    /// `plain` is the Haskell type, which fills in for a `_`.
    pub fn name(&mut self, ty: &Type, plain: Option<&Type>, shown: &str) -> Value {
        // A name that is not known here may be another module's synonym for the annotation's type.
        let is_variable =
            |it: &Type| matches!(it.head, Ok(head) if head.starts_with(char::is_lowercase));
        let domain = (plain.map(|it| Domain::of(self.declared, it)))
            .filter(|it| *it != Domain::default() || plain.is_some_and(is_variable));
        let domain = domain.unwrap_or_else(|| Domain::of(self.declared, ty));
        self.bind(ty.value, domain, shown)
    }

    /// The type's value must have been named.
    pub fn of(&mut self, ty: &Type<'a>, plain: Option<&Type>) -> Found {
        let plain = plain.filter(|it| it.head == ty.head && it.parts.len() == ty.parts.len());
        let mut all = Vec::new();
        for (refinement, scope) in &ty.refinements {
            all.extend(self.refinement(refinement, scope)?);
        }
        // The parts' names are out of sight again afterwards.
        let outer = self.values.clone();
        let inside = self.inside(ty, plain);
        self.values = outer;
        all.extend(inside?);
        Ok(conjunction(all))
    }

    fn inside(
        &mut self,
        ty: &Type<'a>,
        plain: Option<&Type>,
    ) -> Result<Vec<Condition>, Unreadable> {
        let (head, whole) = (ty.head.clone()?, self.values[&ty.value].clone());
        let (mut parts, mut found) = (Vec::new(), Vec::new());
        for (at, part) in ty.parts.iter().enumerate() {
            let plain = plain.map(|it| &it.parts[at]);
            parts.push(self.name(part, plain, part.binder.unwrap_or("x")));
            // What a function argument may count on is asked of its caller, not of it.
            let is_promise = head == "->" && at == 0 && !part.holds_function();
            if !is_promise {
                found.extend(self.of(part, plain)?);
            }
        }
        let mut all = Vec::new();
        if let Some(each) = conjunction(found) {
            let (shown, code) = (each.shown, each.code);
            all.push(match (head, &parts[..]) {
                ("[]" | "Maybe" | "NonEmpty", [part]) if !self.declared.own.contains(head) => {
                    Condition::tight(
                        format!("all (\\{} -> {shown}) {}", part.shown, whole.shown),
                        format!("(Prelude.all (\\{} -> {code}) {})", part.code, whole.code),
                    )
                }
                ("()", _) => {
                    let names = Vec::from_iter(parts.iter().map(|it| &*it.shown)).join(", ");
                    let pattern = Vec::from_iter(parts.iter().map(|it| &*it.code)).join(", ");
                    let shown = format!("let ({names}) = {} in {shown}", whole.shown);
                    Condition {
                        code: format!("(case {} of {{ ({pattern}) -> {code} }})", whole.code),
                        conjunct: format!("({shown})"),
                        shown,
                    }
                }
                ("->", _) => return Err("a refined function".into()),
                _ => return Err(format!("a refinement inside {head}")),
            });
        }
        if let (Some((order, scope)), [element]) = (&ty.order, &parts[..]) {
            self.values.remove(&ty.parts[0].value);
            all.extend(self.order(order, scope, &element.domain, &whole)?);
        }
        Ok(all)
    }

    fn order(
        &mut self,
        order: &'a [Phrase],
        scope: &Scope<'a>,
        domain: &Domain,
        list: &Value,
    ) -> Found {
        let (names, relation) = match order {
            [slash, x, y, arrow, rest @ ..] if slash == "\\" && arrow == "->" => ([x, y], rest),
            _ => return Err("an abstract refinement".into()),
        };
        let mut scope = scope.clone();
        let [x, y] = names.map(|name| {
            // Types number their values from the other end.
            let number = usize::MAX - self.values.len();
            scope = scope.with(&name.word, Meaning::Value(number));
            self.bind(number, domain.clone(), &name.word)
        });
        Ok(self.refinement(relation, &scope)?.map(|it| {
            Condition::tight(
                format!("and [{} | {} : rest <- tails {}, {} <- rest]", it.shown, x.shown, list.shown, y.shown),
                format!(
                    "(let {{ samewise'go [] = Prelude.True; samewise'go ({} : samewise'rest) = \
                     Prelude.all (\\{} -> {}) samewise'rest Prelude.&& samewise'go samewise'rest }} \
                     in samewise'go {})",
                    x.code, y.code, it.code, list.code
                ),
            )
        }))
    }

    fn refinement(&self, phrases: &'a [Phrase], scope: &Scope<'a>) -> Found {
        // Liquid Haskell is left to infer it.
        if matches!(phrases, [hole] if hole == "_") {
            return Ok(None);
        }
        let reader = Reader {
            declared: self.declared,
            values: &self.values,
            limit: Limit::default(),
        };
        Ok(match reader.whole(phrases, scope)? {
            Term::Literal("true") => None,
            term => Some(Condition {
                shown: term.show(0),
                code: haskell::condition(&term)?,
                conjunct: term.show(CONJUNCTION),
            }),
        })
    }

    /// No two values in sight are shown alike, because conditions are told apart by their text.
    fn bind(&mut self, number: usize, domain: Domain, shown: &str) -> Value {
        let mut shown = shown.to_owned();
        while self.values.values().any(|it| it.shown == shown) {
            shown.push('\'');
        }
        let code = format!("samewise'v{}", self.values.len());
        let value = Value {
            code,
            shown,
            domain,
        };
        self.values.insert(number, value.clone());
        value
    }
}

impl Condition {
    fn tight(shown: String, code: String) -> Condition {
        let conjunct = shown.clone();
        Condition {
            shown,
            code,
            conjunct,
        }
    }
}

fn conjunction(all: Vec<Condition>) -> Option<Condition> {
    all.into_iter().reduce(|left, right| {
        Condition::tight(
            format!("{} && {}", left.conjunct, right.conjunct),
            format!("({} Prelude.&& {})", left.code, right.code),
        )
    })
}
