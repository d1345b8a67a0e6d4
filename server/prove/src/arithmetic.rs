//! Goals about numbers as questions for the solver. Whatever is not arithmetic becomes an unknown,
//! which can only make a question harder to refute.

use std::collections::HashMap;

use crate::goal::Goal;
use crate::number::{Number, Operation};
use crate::solver::Solver;
use crate::store::{Head, Term};
use crate::world::World;

/// Each way times out where the other is quick.
#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    BitVectors,
    WrappingIntegers,
}

/// Whether the facts are contradictory, or imply that the sides are equal.
pub(crate) fn settles(world: &mut World, solver: &mut Solver, goal: &Goal) -> bool {
    let scripts = [Encoding::BitVectors, Encoding::WrappingIntegers]
        .into_iter()
        .filter_map(|encoding| {
            Script {
                world,
                encoding,
                lines: vec![],
                names: HashMap::new(),
            }
            .write(goal)
        });
    solver.is_unsatisfiable(&scripts.collect::<Vec<_>>())
}

struct Script<'w, 'a> {
    world: &'w mut World<'a>,
    encoding: Encoding,
    lines: Vec<String>,
    names: HashMap<(Term, Number), String>,
}

impl Script<'_, '_> {
    /// `None` if there is nothing to ask, or this encoding cannot ask it.
    fn write(mut self, goal: &Goal) -> Option<String> {
        let mut claims = vec![];
        for &[stuck, value] in &goal.facts {
            if self.is_test(stuck) && self.world.as_boolean(value).is_some() {
                claims.push(format!("(= {} {})", self.test(stuck)?, self.test(value)?));
            }
        }
        let [left, right] = goal.sides;
        if goal.sides.iter().all(|&it| self.is_test(it)) {
            claims.push(format!(
                "(distinct {} {})",
                self.test(left)?,
                self.test(right)?
            ));
        } else if let Some(number) = goal.sides.iter().find_map(|&it| self.type_of(it))
            && goal.sides.iter().all(|&it| self.world.is_total(it))
        {
            claims.push(format!(
                "(distinct {} {})",
                self.number(left, number)?,
                self.number(right, number)?
            ));
        }
        // Inside `push`, plain `check-sat` would not bit-blast.
        let check = if self.encoding == Encoding::BitVectors {
            "(check-sat-using qfbv)"
        } else {
            "(check-sat)"
        };
        (!self.names.is_empty()).then(|| {
            format!(
                "{}(assert (and true {})){check}",
                self.lines.concat(),
                claims.join(" ")
            )
        })
    }

    fn is_test(&mut self, term: Term) -> bool {
        let is_comparison =
            matches!(self.world.store.head(term), Head::Primitive(it, _) if it.is_test());
        self.world.as_boolean(term).is_some()
            || (is_comparison && !self.world.store.is_partial(term) && self.world.is_total(term))
    }

    fn type_of(&self, term: Term) -> Option<Number> {
        match *self.world.store.head(term) {
            Head::Primitive(it, number) => {
                (!it.is_test() && !self.world.store.is_partial(term)).then_some(number)
            }
            // A literal has no type of its own.
            Head::Whole(_) => None,
            _ => self.names.keys().find(|it| it.0 == term).map(|it| it.1),
        }
    }

    fn test(&mut self, term: Term) -> Option<String> {
        let (Head::Primitive(operation, number), operands) = self.world.store.node(term) else {
            return Some(self.world.as_boolean(term)?.to_string());
        };
        let symbol = match (operation, self.encoding, number) {
            (Operation::Equal, ..) => "=",
            (_, Encoding::WrappingIntegers, _) => "<",
            (.., Number::Signed(_)) => "bvslt",
            _ => "bvult",
        };
        Some(format!(
            "({symbol} {} {})",
            self.number(operands[0], number)?,
            self.number(operands[1], number)?
        ))
    }

    fn number(&mut self, term: Term, number: Number) -> Option<String> {
        let (head, operands) = self.world.store.node(term);
        if let Head::Whole(constant) = head {
            return self.constant(constant, number);
        }
        if let Some(name) = self.names.get(&(term, number)) {
            return Some(name.clone());
        }
        let value = match head {
            Head::Primitive(operation, own) if own == number && !operation.is_test() => {
                let from = if let Operation::Convert(from) = operation {
                    from
                } else {
                    number
                };
                let operands = operands
                    .iter()
                    .map(|&it| self.number(it, from))
                    .collect::<Option<Vec<_>>>()?;
                Some(match self.encoding {
                    Encoding::BitVectors => on_bits(operation, number, &operands)?,
                    Encoding::WrappingIntegers => {
                        wrapped(on_integers(operation, &operands)?, number)
                    }
                })
            }
            _ => None,
        };
        let name = format!("t{}", self.names.len());
        let sort = match self.encoding {
            Encoding::BitVectors => format!("(_ BitVec {})", bits(number)?),
            Encoding::WrappingIntegers => "Int".into(),
        };
        self.lines.push(match (value, number.range()) {
            (Some(value), _) => format!("(define-fun {name} () {sort} {value})"),
            (None, Some((least, greatest))) if self.encoding == Encoding::WrappingIntegers => {
                format!(
                    "(declare-const {name} Int)(assert (<= {} {name} {greatest}))",
                    integer(least)
                )
            }
            (None, _) => format!("(declare-const {name} {sort})"),
        });
        if self.world.is_length(term) {
            // No list in memory is long enough for its length to wrap.
            let (zero, most) = (
                self.constant(0, number)?,
                self.constant(1 << (isize::BITS - 4), number)?,
            );
            let at_most = if self.encoding == Encoding::BitVectors {
                "bvsle"
            } else {
                "<="
            };
            self.lines.push(format!(
                "(assert (and ({at_most} {zero} {name}) ({at_most} {name} {most})))"
            ));
            self.world
                .assumed
                .insert("no list is long enough for its length to overflow".into());
        }
        self.names.insert((term, number), name.clone());
        Some(name)
    }

    fn constant(&self, constant: i128, number: Number) -> Option<String> {
        Some(match self.encoding {
            Encoding::BitVectors => format!(
                "(_ bv{} {})",
                constant.rem_euclid(1 << bits(number)?),
                bits(number)?
            ),
            Encoding::WrappingIntegers => integer(constant),
        })
    }
}

fn bits(number: Number) -> Option<u32> {
    match number {
        Number::Signed(bits) | Number::Unsigned(bits) => Some(bits),
        Number::Integer => None,
    }
}

fn integer(constant: i128) -> String {
    if constant < 0 {
        format!("(- {})", constant.unsigned_abs())
    } else {
        constant.to_string()
    }
}

fn on_bits(operation: Operation, number: Number, operands: &[String]) -> Option<String> {
    let (a, b) = (&operands[0], operands.last()?);
    let symbol = match (operation, matches!(number, Number::Signed(_))) {
        (Operation::Convert(from), _) => {
            return Some(match (bits(number)?.checked_sub(bits(from)?), from) {
                (Some(more), Number::Signed(_)) => format!("((_ sign_extend {more}) {a})"),
                (Some(more), _) => format!("((_ zero_extend {more}) {a})"),
                (None, _) => format!("((_ extract {} 0) {a})", bits(number)? - 1),
            });
        }
        (Operation::Div, true) => {
            let one = format!("(_ bv1 {})", bits(number)?);
            return Some(format!(
                "(ite (= (bvsrem {a} {b}) (bvsmod {a} {b})) (bvsdiv {a} {b}) (bvsub (bvsdiv {a} {b}) {one}))"
            ));
        }
        (Operation::Add, _) => "bvadd",
        (Operation::Subtract, _) => "bvsub",
        (Operation::Multiply, _) => "bvmul",
        (Operation::Quot, true) => "bvsdiv",
        (Operation::Rem, true) => "bvsrem",
        (Operation::Mod, true) => "bvsmod",
        (Operation::Quot | Operation::Div, false) => "bvudiv",
        (Operation::Rem | Operation::Mod, false) => "bvurem",
        (Operation::And, _) => "bvand",
        (Operation::Or, _) => "bvor",
        (Operation::Xor, _) => "bvxor",
        (Operation::Equal | Operation::Less, _) => return None,
    };
    Some(format!("({symbol} {a} {b})"))
}

/// The solver's own division is Euclidean, which none of Haskell's four is.
fn on_integers(operation: Operation, operands: &[String]) -> Option<String> {
    let (a, b) = (&operands[0], operands.last()?);
    Some(match operation {
        Operation::Add | Operation::Subtract | Operation::Multiply => {
            format!("({} {a} {b})", operation.name())
        }
        Operation::Div => format!("(ite (< {b} 0) (div (- {a}) (- {b})) (div {a} {b}))"),
        Operation::Mod => format!("(ite (< {b} 0) (- (mod (- {a}) (- {b}))) (mod {a} {b}))"),
        Operation::Quot => format!("(ite (< {a} 0) (- (div (- {a}) {b})) (div {a} {b}))"),
        Operation::Rem => format!("(ite (< {a} 0) (- (mod (- {a}) {b})) (mod {a} {b}))"),
        Operation::Convert(_) => a.clone(),
        _ => return None,
    })
}

fn wrapped(value: String, number: Number) -> String {
    let Some((least, greatest)) = number.range() else {
        return value;
    };
    format!(
        "(+ (mod (- {value} {0}) {1}) {0})",
        integer(least),
        greatest - least + 1
    )
}
