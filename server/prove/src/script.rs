//! Goals about numbers as questions for the solver. Whatever is not arithmetic becomes an unknown,
//! which can only make a question harder to refute.

use std::collections::HashMap;

use crate::float::FloatOperation;
use crate::formula::{self, bits, integer, on_bits, on_floats, on_integers, on_reals, wrapped};
use crate::number::{Number, Operation};
use crate::store::{Head, Term};
use crate::world::World;

/// Each way times out where another is quick.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Encoding {
    BitVectors,
    /// Knows how floats compare, but not what arithmetic makes of them.
    WrappingIntegers,
    /// No `Int` overflows and no float is rounded. It is the quickest, but can prove nothing.
    Ideal,
}

/// `None` throughout means that this encoding cannot say it.
pub(crate) struct Script<'w, 'a> {
    world: &'w mut World<'a>,
    encoding: Encoding,
    lines: Vec<String>,
    names: HashMap<(Term, Number), String>,
    pub unknowns: Vec<Unknown>,
    /// It leaves out arithmetic that another encoding knows.
    pub is_rough: bool,
}

/// A number that the solver chooses.
pub(crate) struct Unknown {
    pub term: Term,
    pub number: Number,
    pub name: String,
}

impl<'w, 'a> Script<'w, 'a> {
    pub fn new(world: &'w mut World<'a>, encoding: Encoding) -> Self {
        Self {
            world,
            encoding,
            lines: vec![],
            names: HashMap::new(),
            unknowns: vec![],
            is_rough: false,
        }
    }

    pub fn assume(&mut self, facts: &[[Term; 2]]) -> Option<()> {
        for &[stuck, value] in facts {
            if self.is_test(stuck) && self.world.as_boolean(value).is_some() {
                let claim = format!("(= {} {})", self.test(stuck)?, self.test(value)?);
                self.assert(&claim);
            } else if self.world.is_exploring
                && let Some(number) = self.common_type([stuck, value])
            {
                let claim = format!("(= {})", self.all(&[stuck, value], number)?.join(" "));
                self.assert(&claim);
            }
        }
        Some(())
    }

    /// Asserts nothing unless the sides are numbers or tests.
    pub fn tell_apart(&mut self, sides: [Term; 2]) -> Option<()> {
        let claim = if sides.iter().all(|&it| self.is_test(it)) {
            format!(
                "(distinct {} {})",
                self.test(sides[0])?,
                self.test(sides[1])?
            )
        } else if let Some(number) = self.common_type(sides) {
            let [left, right] = [
                self.number(sides[0], number)?,
                self.number(sides[1], number)?,
            ];
            // The solver has two zeros, and one NaN.
            match number {
                Number::Float(_) if self.world.tells_nans_apart && !self.world.is_exploring => {
                    format!("(or (distinct {left} {right}) (fp.isNaN {left}))")
                }
                _ => format!("(distinct {left} {right})"),
            }
        } else {
            return Some(());
        };
        self.assert(&claim);
        Some(())
    }

    pub fn has_floats(&self) -> bool {
        self.names.keys().any(|it| matches!(it.1, Number::Float(_)))
    }

    /// `None` if there is nothing to ask.
    pub fn question(&self) -> Option<String> {
        self.question_given("")
    }

    pub fn question_given(&self, conditions: &str) -> Option<String> {
        // Inside `push`, plain `check-sat` would not bit-blast.
        let check = match self.encoding {
            Encoding::BitVectors if self.has_floats() => "(check-sat-using qffpbv)",
            Encoding::BitVectors => "(check-sat-using qfbv)",
            _ => "(check-sat)",
        };
        let lines = self.lines.concat();
        (!self.names.is_empty()).then(|| format!("{lines}(assert (and true {conditions})){check}"))
    }

    /// The condition that a signed number, or one that is never negative, lies in this range.
    pub fn within(&self, name: &str, number: Number, range: (i128, i128)) -> Option<String> {
        let at_most = match (self.encoding, number) {
            (Encoding::BitVectors, Number::Signed(_)) => "bvsle",
            (Encoding::BitVectors, _) => "bvule",
            _ => "<=",
        };
        let [least, greatest] = [range.0, range.1].map(|it| self.constant(it, number));
        Some(format!(
            "(and ({at_most} {} {name}) ({at_most} {name} {}))",
            least?, greatest?
        ))
    }

    fn assert(&mut self, claim: &str) {
        self.lines.push(format!("(assert {claim})"));
    }

    fn is_test(&mut self, term: Term) -> bool {
        let is_comparison =
            matches!(self.world.store.head(term), Head::Primitive(it, _) if it.is_test());
        self.world.as_boolean(term).is_some()
            || (is_comparison && !self.world.store.is_partial(term) && self.world.is_total(term))
    }

    /// `None` unless both are total numbers.
    fn common_type(&mut self, terms: [Term; 2]) -> Option<Number> {
        let number = terms.iter().find_map(|&it| self.type_of(it))?;
        terms
            .iter()
            .all(|&it| self.world.is_total(it))
            .then_some(number)
    }

    fn type_of(&self, term: Term) -> Option<Number> {
        match *self.world.store.head(term) {
            Head::Primitive(it, number) => {
                (!it.is_test() && !self.world.store.is_partial(term)).then_some(number)
            }
            // A literal has no type of its own.
            Head::Whole(_) | Head::Float(_) => None,
            _ => self.names.keys().find(|it| it.0 == term).map(|it| it.1),
        }
    }

    fn test(&mut self, term: Term) -> Option<String> {
        let (Head::Primitive(operation, number), operands) = self.world.store.node(term) else {
            return Some(self.world.as_boolean(term)?.to_string());
        };
        let symbol = match (operation, self.encoding, number) {
            (Operation::Float(_), ..) => return self.operation(operation, number, &operands),
            (Operation::Equal, ..) => "=",
            (_, Encoding::BitVectors, Number::Signed(_)) => "bvslt",
            (_, Encoding::BitVectors, _) => "bvult",
            _ => "<",
        };
        Some(format!(
            "({symbol} {})",
            self.all(&operands, number)?.join(" ")
        ))
    }

    fn all(&mut self, terms: &[Term], number: Number) -> Option<Vec<String>> {
        terms.iter().map(|&it| self.number(it, number)).collect()
    }

    fn number(&mut self, term: Term, number: Number) -> Option<String> {
        let (head, operands) = self.world.store.node(term);
        match (&head, number) {
            (&Head::Float(bits), Number::Float(_)) if self.encoding == Encoding::Ideal => {
                return formula::real(f64::from_bits(bits));
            }
            (&Head::Float(bits), Number::Float(precision)) => {
                return Some(formula::float(f64::from_bits(bits), precision));
            }
            (Head::Whole(_), Number::Float(_)) => return None,
            (&Head::Whole(constant), _) => return self.constant(constant, number),
            _ => {}
        }
        if let Some(name) = self.names.get(&(term, number)) {
            return Some(name.clone());
        }
        let value = match head {
            Head::Primitive(operation, own)
                if own == number && self.interprets(operation, number) =>
            {
                Some(self.operation(operation, number, &operands)?)
            }
            _ => None,
        };
        let name = format!("t{}", self.names.len());
        let sort = match (self.encoding, number) {
            (Encoding::Ideal, Number::Float(_)) => "Real".into(),
            (_, Number::Float(precision)) => formula::float_sort(precision),
            (Encoding::BitVectors, _) => format!("(_ BitVec {})", bits(number)?),
            _ => "Int".into(),
        };
        self.lines.push(match &value {
            Some(value) => format!("(define-fun {name} () {sort} {value})"),
            None => format!("(declare-const {name} {sort})"),
        });
        let range = if self.world.is_length(term) {
            self.world.assume_short_lists();
            // No list in memory is that long.
            Some((0, 1 << (isize::BITS - 4)))
        } else {
            let is_free = value.is_none() || self.forbids_overflow(number);
            (number.range()).filter(|_| is_free && self.encoding != Encoding::BitVectors)
        };
        if let Some(range) = range {
            self.assert(&self.within(&name, number, range)?);
        }
        self.names.insert((term, number), name.clone());
        self.unknowns.extend(value.is_none().then(|| Unknown {
            term,
            number,
            name: name.clone(),
        }));
        Some(name)
    }

    fn interprets(&mut self, operation: Operation, number: Number) -> bool {
        let Number::Float(precision) = number else {
            return !operation.is_test();
        };
        match operation {
            _ if operation.is_test() => false,
            Operation::Float(FloatOperation::FromRational) => false,
            Operation::Float(FloatOperation::Negate | FloatOperation::Abs) => true,
            _ if self.encoding == Encoding::Ideal => true,
            Operation::Convert(from) if !formula::rounds_to_nearest(from, precision) => false,
            _ if self.encoding == Encoding::BitVectors => true,
            _ => {
                self.is_rough = true;
                false
            }
        }
    }

    fn operation(
        &mut self,
        operation: Operation,
        number: Number,
        operands: &[Term],
    ) -> Option<String> {
        let operands = match operation {
            Operation::Convert(from) => self.all(operands, from)?,
            _ => self.all(operands, number)?,
        };
        match (self.encoding, number) {
            (Encoding::Ideal, Number::Float(_)) => on_reals(operation, &operands),
            (_, Number::Float(precision)) => on_floats(operation, precision, &operands),
            (Encoding::BitVectors, _) => on_bits(operation, number, &operands),
            _ if self.forbids_overflow(number)
                || matches!(operation, Operation::Rem | Operation::Mod) =>
            {
                on_integers(operation, &operands)
            }
            _ => Some(wrapped(on_integers(operation, &operands)?, number)),
        }
    }

    /// Code that uses the other bounded types mostly means them to wrap.
    fn forbids_overflow(&self, number: Number) -> bool {
        self.encoding == Encoding::Ideal && number == Number::INT
    }

    fn constant(&self, constant: i128, number: Number) -> Option<String> {
        Some(match self.encoding {
            Encoding::BitVectors => format!(
                "(_ bv{} {})",
                constant.rem_euclid(1 << bits(number)?),
                bits(number)?
            ),
            _ => integer(constant),
        })
    }
}
