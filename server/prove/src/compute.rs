//! Evaluation of arithmetic, as far as constants allow.

use crate::evaluate::{Blocker, Evaluated, Evaluator, Need};
use crate::number::{Number, Operation};
use crate::store::{Head, Term};

impl Evaluator<'_, '_> {
    /// The operand that 0 is added to, or that is multiplied by 1.
    fn beside_unit(&self, operation: Operation, operands: &[Term]) -> Option<Term> {
        let unit = Head::Whole(match operation {
            Operation::Add => 0,
            Operation::Multiply => 1,
            _ => return None,
        });
        let at = operands
            .iter()
            .position(|&it| *self.world.store.head(it) == unit)?;
        Some(operands[1 - at])
    }

    pub fn arithmetic(
        &mut self,
        operation: Operation,
        number: Number,
        arguments: &[Term],
    ) -> Option<Evaluated> {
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
        let computed =
            (constants.len() == operands.len()).then(|| operation.compute(number, &constants));
        let are_alike = operands.first() == operands.get(1) && self.world.is_total(operands[0]);
        let beside_unit = self.beside_unit(operation, &operands);
        let simpler = match (
            operation,
            computed.flatten(),
            self.world.store.node(operands[0]),
        ) {
            (_, Some(result), _) if operation.is_test() => self.world.boolean(result == 1),
            (_, Some(result), _) => self.world.store.atom(Head::Whole(result)),
            _ if operation.is_test() && are_alike => {
                self.world.boolean(operation == Operation::Equal)
            }
            (Operation::Convert(from), ..) if from == number => operands[0],
            _ if beside_unit.is_some() => beside_unit?,
            (
                Operation::Convert(Number::Integer),
                _,
                (Head::Primitive(inner @ Operation::Convert(_), _), source),
            ) => self
                .world
                .store
                .make(Head::Primitive(inner, number), &source),
            _ => {
                if operation.commutes() {
                    operands.sort();
                }
                return self.stuck(Head::Primitive(operation, number), &operands, blockers);
            }
        };
        self.evaluate(simpler)
    }
}
