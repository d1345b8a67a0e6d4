//! Evaluation of floating-point arithmetic. It has few laws, and z3 is slow to show even those.

use crate::float::{FloatOperation, Precision};
use crate::number::Operation;
use crate::store::{Head, Term};
use crate::world::World;

use FloatOperation::{Add, Divide, Equal, FromRational, Multiply};

impl World<'_> {
    /// A simpler term for an operation on evaluated operands.
    pub fn simpler_float(
        &mut self,
        operation: Operation,
        precision: Precision,
        operands: &[Term],
    ) -> Option<Term> {
        let whole = |term: Term| match *self.store.head(term) {
            Head::Whole(number) => Some(number),
            _ => None,
        };
        let number = match (operation, self.store.arguments(operands[0])) {
            (Operation::Float(FromRational), &[above, below])
                if matches!(self.store.head(operands[0]), Head::Constructor(_)) =>
            {
                precision.of_fraction(&whole(above)?.to_string(), &whole(below)?.to_string())?
            }
            (Operation::Float(operation), _) => {
                return (self.folded(operation, precision, operands))
                    .or_else(|| self.by_float_law(operation, precision, operands));
            }
            _ => precision.of_whole(whole(operands[0])?)?,
        };
        Some(self.float(number))
    }

    fn as_float(&self, term: Term) -> Option<f64> {
        match *self.store.head(term) {
            Head::Float(bits) => Some(f64::from_bits(bits)),
            _ => None,
        }
    }

    fn folded(
        &mut self,
        operation: FloatOperation,
        precision: Precision,
        operands: &[Term],
    ) -> Option<Term> {
        let constants = operands
            .iter()
            .map(|&it| self.as_float(it))
            .collect::<Option<Vec<_>>>()?;
        match operation.compute(precision, &constants)? {
            result if operation.is_test() => Some(self.boolean(result == 1.0)),
            result if result.is_nan() && self.tells_nans_apart => None,
            result => Some(self.float(result)),
        }
    }

    fn by_float_law(
        &mut self,
        operation: FloatOperation,
        precision: Precision,
        operands: &[Term],
    ) -> Option<Term> {
        let &[a, b] = operands else { return None };
        let (operation, operands) = match operation {
            Equal if a > b => (Equal, [b, a]),
            // Each of the others may give another NaN.
            _ if self.tells_nans_apart => return None,
            Add if a == b => (Multiply, [a, self.float(2.0)]),
            Add | Multiply if a > b => (operation, [b, a]),
            Multiply if self.as_float(a) == Some(1.0) => return Some(b),
            Multiply if self.as_float(b) == Some(1.0) => return Some(a),
            Divide => {
                let reciprocal = precision.exact_reciprocal(self.as_float(b)?)?;
                (Multiply, [a, self.float(reciprocal)])
            }
            _ => return None,
        };
        Some(self.on_floats(operation, precision, &operands))
    }
}
