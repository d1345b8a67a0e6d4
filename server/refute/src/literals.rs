//! The constants in both versions' code, which is where their boundaries lie.

use samewise_term::{Head, Literal, Side};

use crate::target::{Host, Target};

/// Of each kind. The function's own come first, then those of its callees, nearest first.
const MOST: usize = 400;
const LONGEST_STRING: usize = 200;

#[derive(Debug, Default)]
pub(crate) struct Literals {
    pub wholes: Vec<i128>,
    pub floats: Vec<f64>,
    pub characters: Vec<char>,
    pub strings: Vec<String>,
}

impl Literals {
    pub fn of(host: &Host, target: &Target) -> Self {
        let mut literals = Self::default();
        for assumption in &target.assumptions {
            let words = assumption.condition.split(|c: char| !c.is_ascii_digit());
            words.for_each(|word| literals.add(&Literal::Whole(word.into())));
        }
        for side in Side::BOTH {
            for (_, code) in host.loaded[side]
                .program
                .reach(&target.code[side], |_| true)
            {
                code.walk(|head, _| match head {
                    Head::Literal(literal) => literals.add(literal),
                    Head::Case(tests) => {
                        for test in tests {
                            if let Head::Literal(literal) = test {
                                literals.add(literal);
                            }
                        }
                    }
                    _ => {}
                });
            }
        }
        literals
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

fn keep<T: PartialEq>(kept: &mut Vec<T>, item: Option<T>) {
    let item = item.filter(|item| kept.len() < MOST && !kept.contains(item));
    kept.extend(item);
}
