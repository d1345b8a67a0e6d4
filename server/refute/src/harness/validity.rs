//! Keeps the inputs that the program could really be given.

use samewise_ghc::{Error, Job};
use samewise_term::{Comparison, Observed, Outcome, Side, Sided, Value};

use super::{Allowance, Harness};
use crate::encode::Encoder;
use crate::shape::{Form, Part, ShapeId};
use crate::target::Host;

/// What one or two runs must show of an input.
enum Test {
    Holds(Side),
    Defined(Side, ShapeId),
    Alike(ShapeId),
}

impl Harness {
    /// An input must meet every `assume`, and its abstract values must be fully defined.
    pub(super) fn valid(
        &self,
        host: &mut Host,
        inputs: Vec<Value>,
        allowance: Allowance,
    ) -> Result<Vec<Value>, Error> {
        let is_abstract = |id| matches!(self.shapes[id].form, Form::Abstract { .. });
        let has_abstract = self.shapes.ids().any(is_abstract);
        let (mut jobs, mut tests) = (vec![], vec![]);
        for (number, input) in inputs.iter().enumerate() {
            for &(side, predicate, arity) in &self.guards {
                let call = self.call(side, predicate, input, arity);
                jobs.push(self.reading(side, call, self.boolean));
                tests.push((number, Test::Holds(side)));
            }
            let parts = has_abstract.then(|| self.shapes.parts(self.input, input));
            for part in parts.iter().flatten() {
                let (
                    Value::Built(way, _),
                    Form::Abstract {
                        insides: Some(insides),
                        ..
                    },
                ) = (part.value, &self.shapes[part.shape].form)
                else {
                    continue;
                };
                for side in Side::BOTH {
                    jobs.push(self.building(side, part, insides.structure[side]));
                    tests.push((number, Test::Defined(side, insides.structure[side])));
                }
                if let Some(shared) = insides.shared.filter(|_| *way >= insides.own_ways) {
                    jobs.extend(Side::BOTH.map(|side| self.building(side, part, shared)));
                    tests.push((number, Test::Alike(shared)));
                }
            }
        }
        let mut runs = self.execute(host, &jobs, allowance)?.into_iter();
        let mut read = |side, id| Some(self.read(side, id, &runs.next()?));
        let mut valid = Vec::from_iter(inputs.iter().map(|input| !self.has_nan_key(input)));
        for (number, test) in tests {
            valid[number] &= match test {
                Test::Holds(side) => {
                    read(side, self.boolean).is_some_and(|it| it.value == Observed::Node(1, vec![]))
                }
                Test::Defined(side, id) => read(side, id).is_some_and(|it| is_defined(&it)),
                Test::Alike(id) => Sided::from_fn(|side| read(side, id))
                    .both()
                    .is_some_and(are_alike),
            };
        }
        let inputs = inputs.into_iter().zip(valid);
        Ok(inputs.filter_map(|(it, ok)| ok.then_some(it)).collect())
    }

    fn building(&self, side: Side, part: &Part, read_as: ShapeId) -> Job {
        let shapes = &self.shapes;
        let term = Encoder { shapes, side }.term(part.shape, part.value, &part.scope);
        self.reading(side, term, read_as)
    }

    /// NaN is not a value of an `Ord`, and corrupts a map that has it for a key.
    fn has_nan_key(&self, input: &Value) -> bool {
        let is_nan =
            |it: &Value| matches!(*it, Value::Float(bits) if f64::from_bits(bits).is_nan());
        let is_corrupt = |part: &Part| match (&self.shapes[part.shape].form, part.value) {
            (
                Form::Container {
                    kind: Some(kind), ..
                },
                Value::Built(_, fields),
            ) => {
                let elements = fields.iter().flat_map(Value::children);
                let mut keys = elements.filter_map(|it| kind.key_of(it));
                keys.any(|key| key.contains(&is_nan))
            }
            _ => false,
        };
        input.contains(&is_nan) && self.shapes.parts(self.input, input).iter().any(is_corrupt)
    }
}

fn is_defined(Outcome { value, void, .. }: &Outcome) -> bool {
    !void && value.failure().is_none() && !value.has(&Observed::Stopped)
}

/// A part that was not read could be where they differ.
fn are_alike(values: Sided<Outcome>) -> bool {
    values.all(|it| it.value.is_complete())
        && Comparison::of(values.map(|it| it)) == Comparison::Same
}
