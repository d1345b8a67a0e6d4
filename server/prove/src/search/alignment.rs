//! Finds the smallest places in which two versions differ and that can be proved equal.

use rustc_hash::FxHashMap;

use super::{Allowance, Search};
use crate::align::{Edit, Pair};
use crate::callees::Abstracted;
use crate::evaluate::Blocker;
use crate::goal::{Goal, State};
use crate::induction::Measure;
use crate::rules::{Derivation, Step};
use crate::truth::Truth;

const GOALS_PER_PLACE: usize = 100;
/// A place that fails makes the one around it worth trying, but not all the way up.
const MOST_FAILURES: usize = 16;
/// Steps that may lead up to an induction in a place.
const MOST_PREPARATIONS: usize = 4;
const MOST_PAIRS: usize = 20_000;
const DEEPEST: usize = 3000;

#[derive(Default)]
struct Alignment {
    /// Whether each is equal, or is taken to be while its parts are looked at.
    pairs: FxHashMap<Pair, bool>,
    places: Vec<(Edit, Derivation)>,
    failures: usize,
    depth: usize,
}

impl Search<'_, '_, '_> {
    pub(super) fn by_alignment(&mut self, goal: &Goal, allowance: Allowance) -> Option<Derivation> {
        (!self.rules.world.is_elementary).then_some(())?;
        // The function's whole body is no smaller a place than the goal is.
        let &[body] = &self.rules.world.aligned(goal, goal.sides)?[..] else {
            return self.by_places(goal, goal.sides, allowance);
        };
        self.by_places(goal, body, allowance)
    }

    fn by_places(&mut self, goal: &Goal, top: Pair, allowance: Allowance) -> Option<Derivation> {
        let mut alignment = Alignment::default();
        loop {
            let failures = alignment.failures;
            (top[0] == top[1] || self.are_parts_equal(goal, top, &mut alignment, allowance))
                .then_some(())?;
            let (places, below): (Vec<_>, _) = alignment.places.iter().cloned().unzip();
            if self.rules.world.align(goal, &places).is_some() {
                return Some(Derivation::by(Step::Align(places.into()), below));
            }
            // Some pair was taken to be equal, and then was not.
            (alignment.failures > failures).then_some(())?;
            let Alignment { pairs, places, .. } = &mut alignment;
            places.retain(|it| !it.0.is_abstracted);
            pairs.retain(|pair, is_equal| !*is_equal || places.iter().any(|it| it.0.pair == *pair));
        }
    }

    fn are_parts_equal(
        &mut self,
        goal: &Goal,
        pair: Pair,
        alignment: &mut Alignment,
        allowance: Allowance,
    ) -> bool {
        alignment.depth += 1;
        let parts = self
            .rules
            .world
            .aligned(goal, pair)
            .filter(|_| alignment.depth < DEEPEST);
        let are_equal = parts.is_some_and(|it| {
            it.into_iter()
                .all(|it| self.is_equal(goal, it, alignment, allowance))
        });
        alignment.depth -= 1;
        are_equal
    }

    fn is_equal(
        &mut self,
        goal: &Goal,
        pair: Pair,
        alignment: &mut Alignment,
        allowance: Allowance,
    ) -> bool {
        if let Some(known) = alignment
            .pairs
            .get(&pair)
            .copied()
            .or((pair[0] == pair[1]).then_some(true))
        {
            return known;
        }
        let has_room = |it: &Alignment| it.failures < MOST_FAILURES && it.pairs.len() < MOST_PAIRS;
        alignment.pairs.insert(pair, true);
        if has_room(alignment) && self.are_parts_equal(goal, pair, alignment, allowance) {
            return true;
        }
        let is_equal = has_room(alignment)
            && !self.rules.world.should_stop()
            && (self.is_equal_for_any_callees(goal, pair, alignment, allowance)
                || self.place(goal, pair, allowance).is_some_and(|derivation| {
                    let is_abstracted = false;
                    alignment.places.push((
                        Edit {
                            pair,
                            is_abstracted,
                        },
                        derivation,
                    ));
                    true
                }));
        alignment.failures += usize::from(!is_equal);
        alignment.pairs.insert(pair, is_equal);
        is_equal
    }

    fn is_equal_for_any_callees(
        &mut self,
        goal: &Goal,
        pair: Pair,
        alignment: &mut Alignment,
        allowance: Allowance,
    ) -> bool {
        let Some(Abstracted { general, callees }) = self.rules.world.without_callees(goal, pair)
        else {
            return false;
        };
        let Some(derivation) = self.place(goal, general, allowance) else {
            return false;
        };
        let holds = callees
            .into_iter()
            .all(|it| self.is_equal(goal, it, alignment, allowance));
        let is_abstracted = true;
        alignment.places.extend(holds.then_some((
            Edit {
                pair,
                is_abstracted,
            },
            derivation,
        )));
        holds
    }

    fn place(&mut self, goal: &Goal, pair: Pair, allowance: Allowance) -> Option<Derivation> {
        let (place, world) = (goal.about(pair), &mut *self.rules.world);
        let is_false = world.store.has_recursion(&pair)
            && matches!(
                world.truth(&place.statement()),
                Truth::False | Truth::IllTyped
            );
        self.goals_left = GOALS_PER_PLACE;
        (!is_false).then_some(())?;
        self.solve(place.clone(), allowance)
            .or_else(|| self.by_induction(place, allowance, MOST_PREPARATIONS))
    }

    /// For a place in which both versions go through one list or tree, whatever that is made by.
    fn by_induction(
        &mut self,
        goal: Goal,
        allowance: Allowance,
        steps: usize,
    ) -> Option<Derivation> {
        let State::Open(open) = goal.simplify(self.rules.world)? else {
            return Some(Derivation(None));
        };
        let store = &self.rules.world.store;
        let is_shared = |it: &&Blocker| {
            it.is_endless(store) && open.blockers[1].iter().any(|other| other.term == it.term)
        };
        let step = match open.blockers[0].iter().find(is_shared) {
            Some(it) if store.kind(it.term).is_some() => Step::Induct(Measure::Structure(it.term)),
            Some(it) => Step::Generalise(it.term),
            None => Step::Apply,
        };
        let goal = self.rules.apply(&open, step.clone())?.pop()?;
        self.goals_left = GOALS_PER_PLACE;
        let below = match step {
            Step::Induct(_) => self.solve(
                goal,
                Allowance {
                    fixpoints: 0,
                    ..allowance
                },
            ),
            _ => self.by_induction(goal, allowance, steps.checked_sub(1)?),
        };
        Some(Derivation::by(step, vec![below?]))
    }
}
