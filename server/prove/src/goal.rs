//! A claim that two terms are equal wherever some facts hold.

use std::rc::Rc;

use crate::evaluate::{Blocker, Evaluator};
use crate::induction::Hypothesis;
use crate::statement::Statement;
use crate::store::{Head, Kind, Store, Term};
use crate::world::World;

#[derive(Debug, Clone)]
pub(crate) struct Goal {
    pub sides: [Term; 2],
    /// Each is a stuck term and its value.
    pub facts: Vec<[Term; 2]>,
    pub hypothesis: Option<Hypothesis>,
    /// The sides are the result itself, so a function need only agree on total arguments.
    pub is_outcome: bool,
    /// It is about a case in which something fails.
    pub has_failed: bool,
}

/// A goal in normal form, with what holds up each side and then each fact.
#[derive(Debug, Clone)]
pub(crate) struct Open {
    pub goal: Goal,
    pub blockers: Vec<Rc<[Blocker]>>,
}

pub(crate) enum State {
    /// The sides are one term, or the facts contradict each other.
    Closed,
    Open(Open),
}

impl Goal {
    pub fn terms(&self) -> Vec<Term> {
        self.sides
            .iter()
            .chain(self.facts.iter().flatten())
            .copied()
            .collect()
    }

    pub fn statement(&self) -> Statement {
        Statement {
            sides: self.sides,
            facts: self.facts.clone(),
        }
    }

    /// Gives variables that are neither in the goal nor in `besides`.
    pub fn fresh_variables(
        &self,
        store: &Store,
        besides: &[Term],
    ) -> impl FnMut(&mut Store, Kind) -> Term + use<> {
        let mut terms = [&self.terms(), besides].concat();
        terms.extend(
            self.hypothesis
                .iter()
                .flat_map(|it| &it.current)
                .map(|it| it.1),
        );
        let mut next = store.next_number(&terms);
        move |store, kind| {
            next += 1;
            store.numbered(next - 1, kind)
        }
    }

    pub fn about(&self, sides: [Term; 2]) -> Self {
        Self {
            sides,
            is_outcome: false,
            ..self.clone()
        }
    }

    pub fn replaced(&self, world: &mut World, from: Term, to: Term) -> Self {
        let mut goal = self.clone();
        for term in goal.sides.iter_mut().chain(goal.facts.iter_mut().flatten()) {
            *term = world.store.replace(*term, from, to);
        }
        goal
    }

    pub fn substitute(&mut self, world: &mut World, variable: Term, value: Term) {
        let own = self.sides.iter_mut().chain(self.facts.iter_mut().flatten());
        let current = self
            .hypothesis
            .iter_mut()
            .flat_map(|it| &mut it.current)
            .map(|it| &mut it.1);
        for term in own.chain(current) {
            *term = world
                .store
                .substitute_variables(*term, &[(variable, value)]);
        }
    }

    /// One that knows the facts, which must be simplified already.
    pub fn evaluator<'w, 'a>(&self, world: &'w mut World<'a>) -> Evaluator<'w, 'a> {
        let mut evaluator = Evaluator::new(world);
        for &[stuck, value] in &self.facts {
            evaluator.assume(stuck, value);
        }
        evaluator
    }

    /// `None` if evaluation ran out of steps.
    pub fn simplify(mut self, world: &mut World) -> Option<State> {
        if self.sides[0] == self.sides[1] {
            return Some(State::Closed);
        }
        let mut reorderings = 0..2 * self.facts.len();
        'substituted: loop {
            let mut evaluator = Evaluator::new(world);
            let mut pending = Vec::from_iter(std::mem::take(&mut self.facts).into_iter().rev());
            let mut blockers = vec![];
            while let Some(fact) = pending.pop() {
                let (left, value) = (evaluator.deeply(fact[0])?, fact[1]);
                let world = &mut *evaluator.world;
                if left.term == value {
                    continue;
                }
                if clash(world, [left.term, value]) {
                    return Some(State::Closed);
                }
                let store = &mut world.store;
                let is_solved = store.is_data(left.term) || store.kind(left.term).is_some();
                let solution = [[value, left.term], [left.term, value]].into_iter().find(
                    |&[variable, term]| {
                        let is_free = matches!(
                            store.kind(variable),
                            Some(Kind::Any | Kind::Defined | Kind::Total)
                        );
                        is_solved && is_free && !store.free_variables(&[term]).contains(&variable)
                    },
                );
                if let Some([variable, term]) = solution {
                    self.facts.extend(pending.into_iter().rev());
                    self.substitute(world, variable, term);
                    continue 'substituted;
                }
                if store.is_data(left.term) && store.is_data(value) {
                    let fields = store
                        .arguments(left.term)
                        .iter()
                        .zip(store.arguments(value));
                    pending.extend(fields.map(|(&a, &b)| [a, b]));
                } else if store.is_data(left.term) {
                    pending.extend(store.is_literal(left.term).then_some([value, left.term]));
                } else if !store.parts(&[value]).contains(&left.term) {
                    let holds_up =
                        |list: &Rc<[Blocker]>| list.iter().any(|it| it.term == left.term);
                    let mut earlier = self.facts.iter().map(|it| it[0]);
                    let is_inside = earlier.any(|it| store.parts(&[it]).contains(&left.term));
                    if (is_inside || blockers.iter().any(holds_up)) && reorderings.next().is_some()
                    {
                        self.facts.insert(0, [left.term, value]);
                        self.facts.extend(pending.into_iter().rev());
                        continue 'substituted;
                    }
                    evaluator.assume(left.term, value);
                    self.facts.push([left.term, value]);
                    blockers.push(left.blockers);
                }
            }
            let [left, right] = [
                evaluator.deeply(self.sides[0])?,
                evaluator.deeply(self.sides[1])?,
            ];
            self.sides = [left.term, right.term];
            blockers.splice(0..0, [left.blockers, right.blockers]);
            return Some(if left.term == right.term {
                State::Closed
            } else {
                State::Open(Open {
                    goal: self,
                    blockers,
                })
            });
        }
    }
}

/// Whether two evaluated terms are certainly unequal.
pub(crate) fn clash(world: &mut World, terms: [Term; 2]) -> bool {
    let [left, right] = terms.map(|it| world.store.head(it).clone());
    match (left, right) {
        (Head::Bottom, Head::Bottom) => false,
        (Head::Bottom, _) | (_, Head::Bottom) => terms.into_iter().any(|it| {
            matches!(world.store.head(it), Head::Constructor(_))
                || world.store.kind(it) == Some(Kind::Defined)
                || world.is_total(it)
        }),
        (Head::Whole(a), Head::Whole(b)) => a != b,
        (Head::Constructor(a), Head::Constructor(b)) => {
            a != b && world.store.constructors[a].family.contains(&b)
        }
        _ => false,
    }
}
