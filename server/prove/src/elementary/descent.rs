//! Makes an induction look structural. A checker wants to see a part of the subject by its own
//! name, where the search has that part as it was later split.

use super::theory::{Alternative, Expr};

pub(super) struct Descent<'a> {
    pub lemma: &'a str,
    /// Which of its parameters the induction is on.
    pub position: usize,
    pub subject: &'a str,
}

/// The variables that were split on the way here, and their patterns.
type Splits = Vec<(String, Vec<String>)>;

impl Descent<'_> {
    pub fn show_in(&self, proof: &mut Expr, splits: &mut Splits) {
        match proof {
            Expr::Case(subject, alternatives) => {
                for Alternative { pattern, body } in alternatives {
                    let before = splits.len();
                    if let Expr::Call(name, arguments) = &**subject
                        && arguments.is_empty()
                    {
                        splits.push((name.clone(), pattern.clone()));
                    }
                    self.show_in(body, splits);
                    splits.truncate(before);
                }
            }
            Expr::Evident(known) => {
                for call in known {
                    if let Expr::Call(name, arguments) = call
                        && name == self.lemma
                    {
                        let given = expanded(&arguments[self.position], splits);
                        let mut parts = parts(self.subject, splits).into_iter().map(Expr::atom);
                        if let Some(part) = parts.find(|it| expanded(it, splits) == given) {
                            arguments[self.position] = part;
                        }
                    }
                }
            }
            _ => {}
        }
    }
}

fn parts<'s>(variable: &str, splits: &'s Splits) -> Vec<&'s str> {
    let own = splits.iter().filter(|it| it.0 == variable);
    let fields = own.flat_map(|it| &it.1[1..]);
    Vec::from_iter(fields.flat_map(|it| [vec![it.as_str()], parts(it, splits)].concat()))
}

fn expanded(expr: &Expr, splits: &Splits) -> Expr {
    let Expr::Call(name, arguments) = expr else {
        return expr.clone();
    };
    let (name, arguments) = match splits.iter().find(|it| it.0 == *name) {
        Some((_, pattern)) => (
            &pattern[0],
            &Vec::from_iter(pattern[1..].iter().map(|it| Expr::atom(it))),
        ),
        None => (name, arguments),
    };
    Expr::Call(
        name.clone(),
        arguments.iter().map(|it| expanded(it, splits)).collect(),
    )
}
