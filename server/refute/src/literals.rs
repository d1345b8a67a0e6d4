//! The constants in both versions' code, which is where their boundaries lie.

use std::collections::{HashMap, HashSet};

use samewise_term::{Expr, Head, Literal, Side, Sided};

use crate::target::{Host, Target};

/// Of each kind. Those in the edit come first, then the function's own, then its callees'.
const MOST: usize = 400;
const MOST_CALLEES: usize = 200;
const LONGEST_STRING: usize = 200;

#[derive(Debug, Default)]
pub(crate) struct Literals {
    pub wholes: Vec<i128>,
    pub floats: Vec<f64>,
    pub characters: Vec<char>,
    pub strings: Vec<String>,
    /// How early each constructor is first met.
    pub constructors: HashMap<String, usize>,
}

impl Literals {
    pub fn of(host: &Host, target: &Target) -> Self {
        let mut literals = Self::default();
        for assumption in &target.assumptions {
            let words = assumption.condition.split(|c: char| !c.is_ascii_digit());
            words.for_each(|word| literals.add(&Literal::Whole(word.into())));
        }
        let reached = Sided::from_fn(|side| {
            host.loaded[side]
                .program
                .reach(&target.code[side], |_| true)
        });
        let mut rest = vec![];
        for side in Side::BOTH {
            let nearest = reached[side].iter().take(MOST_CALLEES);
            let nearest = nearest.filter_map(|it| host.loaded[side].program.code(&it.0));
            for (distance, code) in nearest.enumerate() {
                let edits = edited_parts(code, &target.edited[side]);
                edits.into_iter().for_each(|it| literals.add_all(it));
                rest.push((distance, code));
            }
        }
        rest.sort_by_key(|it| it.0);
        rest.into_iter().for_each(|it| literals.add_all(it.1));
        literals
    }

    fn add_all(&mut self, code: &Expr) {
        code.walk(|head, _| match head {
            Head::Case(tests) => tests.into_iter().for_each(|it| self.add_head(it)),
            head => self.add_head(head),
        });
    }

    fn add_head(&mut self, head: Head) {
        match head {
            Head::Literal(literal) => self.add(literal),
            Head::Constructor { text, .. } if !self.constructors.contains_key(text) => {
                self.constructors
                    .insert(text.into(), self.constructors.len());
            }
            _ => {}
        }
    }

    fn add(&mut self, literal: &Literal) {
        match literal {
            Literal::Char(code) => keep(&mut self.characters, char::from_u32(*code)),
            Literal::Whole(digits) => keep(&mut self.wholes, digits.parse().ok()),
            Literal::Fraction(above, below) => {
                let parts = above.parse::<f64>().ok().zip(below.parse::<f64>().ok());
                keep(
                    &mut self.floats,
                    parts.map(|(a, b)| a / b).filter(|it| it.is_finite()),
                );
            }
            Literal::Bytes(bytes) if bytes.len() <= LONGEST_STRING => {
                let text = String::from_utf8_lossy(bytes).into_owned();
                text.chars()
                    .for_each(|character| keep(&mut self.characters, Some(character)));
                keep(&mut self.strings, Some(text));
            }
            Literal::Bytes(_) | Literal::Other(_) => {}
        }
    }

    /// Whether the code itself speaks of this number, or of its neighbour.
    pub fn is_near(&self, number: i128) -> bool {
        self.wholes
            .iter()
            .any(|it| it.unsigned_abs().abs_diff(number.unsigned_abs()) <= 1)
    }
}

fn edited_parts<'e>(code: &'e Expr, branches: &HashSet<u64>) -> Vec<&'e Expr> {
    let (mut found, mut pending) = (vec![], vec![code]);
    while let Some(expr) = pending.pop() {
        match expr.parts() {
            (Head::Branch(number), _) if branches.contains(&number) => found.push(expr),
            (_, children) => pending.extend(children.into_iter().rev()),
        }
    }
    found
}

fn keep<T: PartialEq>(kept: &mut Vec<T>, item: Option<T>) {
    let item = item.filter(|item| kept.len() < MOST && !kept.contains(item));
    kept.extend(item);
}
