//! Evaluation of arithmetic, as far as constants allow.

use crate::evaluate::{Blocker, Evaluated, Evaluator, Need};
use crate::float::FloatOperation;
use crate::number::{Number, Operation};
use crate::store::{Head, Term};

impl Evaluator<'_, '_> {
    pub fn arithmetic(
        &mut self,
        operation: Operation,
        number: Number,
        arguments: &[Term],
    ) -> Option<Evaluated> {
        if self
            .world
            .is_seen_through(&Head::Primitive(operation, number), arguments)
        {
            return self.stuck(Head::Primitive(operation, number), arguments, vec![]);
        }
        let (mut operands, mut constants, mut blockers) = (vec![], vec![], vec![]);
        for &argument in arguments {
            let operand = self.evaluate(argument)?;
            match self.world.store.head(operand.term).clone() {
                Head::Bottom => return Some(operand),
                Head::Whole(constant) => constants.push(constant),
                Head::Primitive(..) => {}
                _ if self.world.is_total(operand.term) => {}
                _ => blockers.push(Blocker {
                    term: operand.term,
                    need: Need::Number,
                    in_recursion: false,
                    is_innermost: operand.blockers.is_empty(),
                }),
            }
            blockers.extend(operand.blockers.iter());
            operands.push(operand.term);
        }
        let simpler = match (operation, number, self.world.store.node(operands[0])) {
            (
                Operation::Convert(Number::Integer),
                _,
                (Head::Primitive(inner @ Operation::Convert(_), _), source),
            ) => Some(
                self.world
                    .store
                    .make(Head::Primitive(inner, number), &source),
            ),
            (Operation::Float(FloatOperation::FromRational), Number::Float(precision), _) => {
                let ratio = self.argument(operands[0]);
                self.world.simpler_float(operation, precision, &[ratio])
            }
            (_, Number::Float(precision), _) => {
                self.world.simpler_float(operation, precision, &operands)
            }
            _ => self.simpler_whole(operation, number, &operands, &constants),
        };
        if let Some(simpler) = simpler {
            return self.evaluate(simpler);
        }
        if operation.commutes() {
            operands.sort();
        }
        self.stuck(Head::Primitive(operation, number), &operands, blockers)
    }

    fn simpler_whole(
        &mut self,
        operation: Operation,
        number: Number,
        operands: &[Term],
        constants: &[i128],
    ) -> Option<Term> {
        let computed =
            (constants.len() == operands.len()).then(|| operation.compute(number, constants));
        let are_alike = operands.first() == operands.get(1) && self.world.is_total(operands[0]);
        Some(match computed.flatten() {
            Some(result) if operation.is_test() => self.world.boolean(result == 1),
            Some(result) => self.world.store.atom(Head::Whole(result)),
            _ if operation.is_test() && are_alike => {
                self.world.boolean(operation == Operation::Equal)
            }
            _ if operation == Operation::Convert(number) => operands[0],
            _ => {
                let unit = Head::Whole(match operation {
                    Operation::Add => 0,
                    Operation::Multiply => 1,
                    _ => return None,
                });
                operands[1 - operands
                    .iter()
                    .position(|&it| *self.world.store.head(it) == unit)?]
            }
        })
    }
}
