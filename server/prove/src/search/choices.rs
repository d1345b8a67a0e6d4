//! Which splits and merges are worth trying on a goal.

use rustc_hash::FxHashSet;

use super::{Allowance, COST_OF_VARIABLE, SHORT_BRANCH, Search};
use crate::evaluate::Blocker;
use crate::goal::{Goal, Open};
use crate::induction::Measure;
use crate::rules::{Place, Step};
use crate::store::{Body, Head, Term};
use crate::truth::Truth;

impl Search<'_, '_, '_> {
    /// Marks those that hold up a `case` in the middle of a recursive function, too.
    pub(super) fn blockers(&mut self, open: &Open) -> Vec<(Place, Blocker)> {
        let (store, mut looping) = (&mut self.rules.world.store, vec![]);
        for part in store.parts(&open.goal.terms()) {
            if let Head::Function(id) = *store.head(part)
                && matches!(store.functions[id].body, Body::Case(..))
                && store.is_looping(part)
            {
                looping.push(store.arguments(part)[store.functions[id].arity - 1]);
            }
        }
        let mut all = vec![];
        for (list, blockers) in open.blockers.iter().enumerate() {
            for (position, &blocker) in blockers.iter().enumerate() {
                let in_recursion = blocker.in_recursion || looping.contains(&blocker.term);
                all.push((
                    (list, position),
                    Blocker {
                        in_recursion,
                        ..blocker
                    },
                ));
            }
        }
        all
    }

    pub(super) fn subject_split(&self, open: &Open, blockers: &[(Place, Blocker)]) -> Option<Step> {
        let hypothesis = open.goal.hypothesis.as_ref()?;
        let is_subject = |it: &&(Term, Term)| hypothesis.measure == Measure::Structure(it.0);
        let subject = hypothesis.current.iter().find(is_subject)?.1;
        Some(Step::Split(
            blockers.iter().find(|it| it.1.term == subject)?.0,
        ))
    }

    /// For a goal that is held up by recursive calls alone.
    pub(super) fn splits(
        &mut self,
        open: &Open,
        blockers: &[(Place, Blocker)],
        allowance: Allowance,
        steps: &mut Vec<(Step, Allowance)>,
    ) {
        let world = &mut *self.rules.world;
        // Where the facts contradict each other, the sides are beside the point.
        let is_absurd = blockers.iter().any(|it| it.0.0 >= 2 && it.1.in_recursion)
            && world.truth(&open.goal.statement()) == Truth::Vacuous;
        let store = &mut world.store;
        let (mut tests, mut variables, mut calls, mut seen) = (vec![], vec![], vec![], vec![]);
        for &(place, blocker) in blockers.iter().filter(|it| !is_absurd || it.0.0 >= 2) {
            let is_endless = blocker.is_endless(store);
            let is_call = store.is_recursive_call(blocker.term);
            let is_case = matches!(store.head(blocker.term), Head::Function(..)) && !is_call;
            if seen.contains(&blocker.term) || (is_case && !blocker.is_innermost) {
                continue;
            }
            seen.push(blocker.term);
            match (is_endless, is_call) {
                (false, _) => tests.push((place, blocker)),
                (true, false) => variables.push((place, blocker.term)),
                (true, true) => calls.push((place, blocker)),
            }
        }
        // The smallest, so that an endless run of tests on one side does not starve the other.
        // But one that both sides make, such as an `elem` of many names, need not be looked into.
        let is_shared = |it: &Blocker| {
            let holds_up = |side: usize| {
                open.blockers[side]
                    .iter()
                    .any(|other| other.term == it.term)
            };
            open.goal.hypothesis.is_none() && !it.in_recursion && holds_up(0) && holds_up(1)
        };
        let test = tests
            .into_iter()
            .min_by_key(|(place, it)| (!is_shared(it), place.0 >= 2, store.size_of(it.term)));
        let test = test.and_then(|(place, it)| {
            let allowance = if it.in_recursion {
                allowance.unrolled(1)?
            } else {
                allowance
            };
            Some((Step::Split(place), allowance))
        });
        let decision = allowance
            .unrolled(1)
            .and_then(|it| Some((self.undecided(&open.goal)?, it)));
        if let Some(step) = test.or(decision) {
            return steps.push(step);
        }
        let underway = self.underway(&open.goal);
        if let Some(&(place, _)) = variables.iter().find(|it| underway.contains(&it.1)) {
            steps.extend(allowance.unrolled(1).map(|it| (Step::Split(place), it)));
        } else if let Some(allowance) = allowance.unrolled(COST_OF_VARIABLE) {
            steps.extend(
                variables
                    .into_iter()
                    .take(2)
                    .map(|it| (Step::Split(it.0), allowance)),
            );
        }
        if let Some(&(place, call)) = calls.iter().min_by_key(|it| it.1.in_recursion) {
            match call.in_recursion || place.0 >= 2 {
                false => steps.push((
                    Step::Split(place),
                    Allowance {
                        detour: allowance.detour + 6,
                        ..allowance
                    },
                )),
                true if is_absurd || open.goal.hypothesis.is_none() => steps.extend(
                    allowance
                        .unrolled(COST_OF_VARIABLE)
                        .map(|it| (Step::Split(place), it.within(SHORT_BRANCH))),
                ),
                true => {}
            }
        }
    }

    /// What holds up the calls that have begun to unfold.
    fn underway(&mut self, goal: &Goal) -> Vec<Term> {
        let world = &mut *self.rules.world;
        let mut calls = world.store.parts(&goal.terms());
        calls.retain(|&it| world.store.is_recursive_call(it));
        let (mut evaluator, mut found) = (goal.evaluator(world), vec![]);
        for call in calls {
            let blocker = evaluator
                .evaluate(call)
                .and_then(|it| Some(it.blockers.first()?.term));
            if let (Some(blocker), Some(first)) = (blocker, evaluator.world.first_needed(call))
                && (evaluator.world.store.is_data(first)
                    || !evaluator.world.store.parts(&[first]).contains(&blocker))
            {
                found.push(blocker);
            }
        }
        found
    }

    /// Calls that may be one value written in two ways.
    pub(super) fn merges(&mut self, open: &Open) -> Vec<Step> {
        let store = &mut self.rules.world.store;
        let (goal, mut steps) = (&open.goal, vec![]);
        let (right, others) = (
            store.parts(&goal.sides[1..]),
            store.parts(&[&goal.sides[..1], &goal.terms()[2..]].concat()),
        );
        let mut calls = |own: &[Term], other: &[Term]| {
            let is_call = |&it: &Term| {
                let is_opaque = matches!(
                    store.head(it),
                    Head::Unknown(_) | Head::Method(_) | Head::Variable(_)
                );
                !goal.sides.contains(&it)
                    && !other.contains(&it)
                    && ((is_opaque && !store.arguments(it).is_empty())
                        || store.is_recursive_call(it))
            };
            Vec::from_iter(own.iter().copied().filter(is_call))
        };
        let (firsts, seconds) = (calls(&others, &right), calls(&right, &others));
        let is_blocker = |term: Term| {
            open.blockers
                .iter()
                .any(|list| list.iter().any(|it| it.term == term))
        };
        for (&first, &second) in firsts
            .iter()
            .flat_map(|first| seconds.iter().map(move |second| (first, second)))
        {
            let are_blocking_calls = [first, second]
                .iter()
                .all(|&it| is_blocker(it) && store.is_recursive_call(it));
            let variables =
                [first, second].map(|it| FxHashSet::<Term>::from_iter(store.free_variables(&[it])));
            if (are_blocking_calls || store.head(first) == store.head(second))
                && variables[0] == variables[1]
            {
                steps.push(Step::Merge(first, second));
            }
        }
        steps.truncate(3);
        steps
    }
}
