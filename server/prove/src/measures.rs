//! Guesses what to do induction on. Nothing here is trusted.

use std::cmp::Reverse;

use crate::evaluate::Need;
use crate::goal::Open;
use crate::induction::Measure;
use crate::number::{Number, Operation};
use crate::sorts::{Former, Typing};
use crate::store::{Head, Kind};
use crate::world::World;

const MOST_MEASURES: usize = 4;

impl World<'_> {
    /// What the goal's own recursion may be on, the likeliest first.
    pub fn measures(&mut self, open: &Open) -> Vec<Measure> {
        let mut typing = Typing::of(self, &open.goal.statement().equations());
        let blockers = Vec::from_iter(open.blockers.iter().flat_map(|it| it.iter()));
        let (mut variables, mut measures) = (self.store.free_variables(&open.goal.terms()), vec![]);
        variables.sort_by_key(|&variable| {
            Reverse(blockers.iter().filter(|it| it.term == variable).count())
        });
        for variable in variables {
            let sort = typing.sort(self, variable);
            let needs = blockers.iter().filter(|it| it.term == variable);
            let family = needs
                .filter_map(|it| {
                    if let Need::Constructor(id) = it.need {
                        Some(id)
                    } else {
                        None
                    }
                })
                .next();
            let family = family.or(if let Some((Former::Data(id), _)) = typing.former(sort) {
                Some(id)
            } else {
                None
            });
            let is_inductive = self.store.kind(variable) != Some(Kind::Instance)
                && family.is_some_and(|it| self.store.is_recursive_type(it));
            measures.extend(is_inductive.then_some(Measure::Structure(variable)));
        }
        for test in blockers.iter().filter(|it| it.in_recursion) {
            if let (Head::Primitive(operation, number), operands) = self.store.node(test.term)
                && matches!(operation, Operation::Equal | Operation::Less)
            {
                // A loop that stops only on equality goes round through the least number.
                let view = match (operation, number) {
                    (Operation::Equal, Number::Signed(bits) | Number::Unsigned(bits)) => {
                        Number::Unsigned(bits)
                    }
                    _ => Number::Integer,
                };
                let [a, b] = [0, 1].map(|at| {
                    self.store.make(
                        Head::Primitive(Operation::Convert(number), view),
                        &[operands[at]],
                    )
                });
                for distance in [[b, a], [a, b]] {
                    let measure = Measure::Number(
                        self.store
                            .make(Head::Primitive(Operation::Subtract, view), &distance),
                        view,
                    );
                    if !measures.contains(&measure) {
                        measures.push(measure);
                    }
                }
            }
        }
        measures.truncate(MOST_MEASURES);
        measures
    }
}
