//! The methods of `Double` and `Float`, as `base` defines them from the machine's operations.

use crate::float::{FloatOperation, Precision};
use crate::number::{Number, Operation};
use crate::store::{Head, Kind, Term};
use crate::world::World;

use FloatOperation::{Abs, AtMost, Divide, Equal, Less};

impl World<'_> {
    /// All NaNs have one term.
    pub fn float(&mut self, number: f64) -> Term {
        let number = if number.is_nan() { f64::NAN } else { number };
        self.store.atom(Head::Float(number.to_bits()))
    }

    pub fn on_floats(
        &mut self,
        operation: FloatOperation,
        precision: Precision,
        operands: &[Term],
    ) -> Term {
        let head = Head::Primitive(Operation::Float(operation), Number::Float(precision));
        self.store.make(head, operands)
    }

    pub fn float_method(&mut self, method: &str, precision: Precision) -> Option<Term> {
        if let Some(operation) = FloatOperation::of(method) {
            return Some(self.on_floats(operation, precision, &[]));
        }
        if method == "fromInteger" {
            return Some(self.convert(Number::Integer, Number::Float(precision)));
        }
        let [a, b] = ["a", "b"].map(|name| self.store.fresh(Kind::Any, name));
        let [zero, one, minus_one, infinity] =
            [0.0, 1.0, -1.0, f64::INFINITY].map(|it| self.float(it));
        let [no, yes, less, equal, greater] = ["False", "True", "LT", "EQ", "GT"].map(|text| {
            let id = self.built_in(text);
            self.store.atom(Head::Constructor(id))
        });
        let mut on = |operation, operands: &[Term]| self.on_floats(operation, precision, operands);
        // Guards, each a test and its result, and then the result if none holds.
        let (parameters, guards, otherwise): (&[_], _, _) = match method {
            ">" => (&[a, b], vec![], on(Less, &[b, a])),
            ">=" => (&[a, b], vec![], on(AtMost, &[b, a])),
            "/=" => (&[a, b], vec![(on(Equal, &[a, b]), no)], yes),
            "max" => (&[a, b], vec![(on(AtMost, &[a, b]), b)], a),
            "min" => (&[a, b], vec![(on(AtMost, &[a, b]), a)], b),
            "compare" => (
                &[a, b],
                vec![(on(Less, &[a, b]), less), (on(Equal, &[a, b]), equal)],
                greater,
            ),
            "signum" => (
                &[a],
                vec![
                    (on(Less, &[zero, a]), one),
                    (on(Less, &[a, zero]), minus_one),
                ],
                a,
            ),
            "recip" => (&[a], vec![], on(Divide, &[one, a])),
            "isNaN" => (&[a], vec![(on(Equal, &[a, a]), no)], yes),
            "isInfinite" => {
                let size = on(Abs, &[a]);
                (&[a], vec![], on(Equal, &[size, infinity]))
            }
            _ => return None,
        };
        let body = (guards.into_iter()).rfold(otherwise, |rest, (test, result)| {
            self.conditional(test, result, rest)
        });
        Some(self.lambda(parameters, body))
    }
}
