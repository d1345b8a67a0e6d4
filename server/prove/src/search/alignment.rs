//! Finds the smallest places in which two versions differ and that can be proved equal.

use rustc_hash::FxHashMap;

use super::{Allowance, Search};
use crate::align::Pair;
use crate::goal::Goal;
use crate::rules::{Derivation, Step};
use crate::truth::Truth;

const GOALS_PER_PLACE: usize = 100;
/// A place that fails makes the one around it worth trying, but not all the way up.
const MOST_FAILURES: usize = 16;
const MOST_PAIRS: usize = 20_000;
const DEEPEST: usize = 3000;

#[derive(Default)]
struct Alignment {
    /// Whether each is equal, or is taken to be while its parts are looked at.
    pairs: FxHashMap<Pair, bool>,
    places: Vec<(Pair, Derivation)>,
    failures: usize,
    depth: usize,
}

impl Search<'_, '_, '_> {
    pub(super) fn by_alignment(&mut self, goal: &Goal, allowance: Allowance) -> Option<Derivation> {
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
            alignment
                .pairs
                .retain(|pair, is_equal| !*is_equal || places.contains(pair));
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
        let (place, world) = (goal.about(pair), &mut *self.rules.world);
        let is_hopeful = has_room(alignment)
            && !(world.store.has_recursion(&pair)
                && matches!(
                    world.truth(&place.statement()),
                    Truth::False | Truth::IllTyped
                ));
        self.goals_left = GOALS_PER_PLACE;
        let derivation = is_hopeful.then(|| self.solve(place, allowance)).flatten();
        let is_equal = derivation.is_some();
        alignment.places.extend(derivation.map(|it| (pair, it)));
        alignment.failures += usize::from(!is_equal);
        alignment.pairs.insert(pair, is_equal);
        is_equal
    }
}
