//! The bodies of generated functions: total, and printable as lambdas that need no instance.

use samewise_term::{Operator, Value};

use crate::generate::Generator;
use crate::library::ARG;
use crate::shape::{Form, ShapeId, parameter};

impl Generator<'_> {
    /// A value that depends on a parameter in scope; or `None`, for one that is built as usual.
    pub(crate) fn using_parameters(
        &mut self,
        id: ShapeId,
        size: usize,
        scope: &[ShapeId],
    ) -> Option<Value> {
        let shapes = self.shapes;
        if scope.is_empty() || matches!(shapes[id].form, Form::Function { .. }) {
            return None;
        }
        let smaller = size / 2;
        match self.random.u8(..10) {
            0..3 if size > 0 => {
                let position = self.random.usize(..scope.len());
                let subject = parameter(scope, position);
                let example = shapes.least(subject).map(|_| self.value(subject, 2, &[]))?;
                let pattern =
                    Some(self.pattern(subject, &example)).filter(|it| *it != Value::Missing)?;
                let results = [(); 2].map(|()| self.value(id, smaller, scope));
                Some(Value::Match(position, pattern.into(), results.into()))
            }
            3..6 if size > 0 => {
                let operators = Vec::from_iter(shapes.operators.iter().filter(|it| it.0 == id));
                let operator: Operator = self.random.choice(operators)?.1;
                let operands = [(); 2].map(|()| self.value(id, smaller, scope));
                Some(Value::Operation(operator, operands.into()))
            }
            0..8 => {
                let gives = |&position: &usize| {
                    let (arguments, result) = shapes.uncurry(parameter(scope, position));
                    result == id
                        && (size > 0 || arguments.is_empty())
                        && arguments.iter().all(|&it| shapes.least(it).is_some())
                };
                let position = self
                    .random
                    .choice(Vec::from_iter((0..scope.len()).filter(gives)))?;
                let arguments = shapes.uncurry(parameter(scope, position)).0;
                let arguments = arguments
                    .into_iter()
                    .map(|it| self.value(it, smaller, scope));
                Some(Value::Parameter(position, arguments.collect()))
            }
            _ => None,
        }
    }

    fn pattern(&mut self, id: ShapeId, example: &Value) -> Value {
        let shape = &self.shapes[id];
        match (example, &shape.form) {
            (&Value::Whole(number), _) if number.abs() < 1 << 30 => example.clone(),
            (Value::Char(_), _) => example.clone(),
            (Value::List(_), _) | (Value::Built(..), Form::Data { .. }) => {
                let mut pattern = example.clone();
                let shapes = self.shapes.of_children(id, example, &[]);
                for (position, child) in pattern.children_mut().iter_mut().enumerate() {
                    // A function must not tell apart what `==` calls equal.
                    let is_tie_breaker = shape.types.new.is(ARG) && position == 1;
                    *child = match is_tie_breaker || self.chance(0.3) {
                        true => Value::Missing,
                        false => self.pattern(shapes[position], child),
                    };
                }
                pattern
            }
            _ => Value::Missing,
        }
    }
}
