//! Guesses at lemmas, and a quick way to discard the false ones. Nothing here is trusted.

use std::collections::HashSet;

use crate::goal::{Goal, Open, State, clash};
use crate::number::Operation;
use crate::rules::Step;
use crate::search::Search;
use crate::store::{Head, Kind, Term};

const GOALS_TO_REFUTE: usize = 120;

impl Search<'_, '_, '_> {
    /// Calls that may be one value written in two ways.
    pub fn merges(&mut self, open: &Open) -> Vec<Step> {
        let store = &mut self.rules.world.store;
        let (goal, mut steps) = (&open.goal, vec![]);
        let all = store.parts(&goal.terms());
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
                [first, second].map(|it| HashSet::<Term>::from_iter(store.free_variables(&[it])));
            if (are_blocking_calls || store.head(first) == store.head(second))
                && variables[0] == variables[1]
            {
                let position = |term| all.iter().position(|&it| it == term).expect("it is a part");
                steps.push(Step::Merge(position(first), position(second)));
            }
        }
        steps.truncate(3);
        steps
    }

    /// Calls, and values that hold a recursion up, that occur in more than one place.
    pub fn generalisations(&mut self, open: &Open) -> Vec<Step> {
        let (store, goal) = (&mut self.rules.world.store, &open.goal);
        let facts = goal.terms().split_off(2);
        let places = [
            store.parts(&goal.sides[..1]),
            store.parts(&goal.sides[1..]),
            store.parts(&facts),
        ];
        let innermost = Vec::from_iter(
            open.blockers
                .iter()
                .flat_map(|it| it.iter())
                .filter(|it| it.is_innermost)
                .map(|it| it.term),
        );
        let parts = store.parts(&goal.terms()).into_iter().enumerate();
        let mut is_common = |term: Term| {
            let is_call = store.is_recursive_call(term)
                || (innermost.contains(&term) && store.kind(term).is_none());
            is_call
                && !facts.contains(&term)
                && places.iter().filter(|it| it.contains(&term)).count() > 1
        };
        parts
            .filter(|it| is_common(it.1))
            .take(4)
            .map(|(part, _)| Step::Generalise { part })
            .collect()
    }

    /// Constructors in arguments that a stuck call does not look at.
    pub fn shifts(&mut self, goal: &Goal) -> Vec<Step> {
        let (store, mut steps) = (&mut self.rules.world.store, vec![]);
        for (part, call) in store.parts(&goal.sides).into_iter().enumerate() {
            if store.is_recursive_call(call) && store.arguments(call).len() == 2 {
                let is_built = |&at: &usize| {
                    matches!(store.head(store.arguments(call)[at]), Head::Constructor(_))
                };
                steps.extend(
                    (0..2)
                        .filter(is_built)
                        .map(|argument| Step::Shift { part, argument }),
                );
            }
        }
        steps.truncate(3);
        steps
    }

    /// Guesses at how an accumulator that starts from a constant bears on the result.
    pub fn accumulations(&mut self, goal: &Goal) -> Vec<Step> {
        let (world, mut steps) = (&mut *self.rules.world, vec![]);
        for side in (0..2)
            .filter(|&it| world.store.is_recursive_call(goal.sides[it]))
            .collect::<Vec<_>>()
        {
            for (argument, &start) in world.store.node(goal.sides[side]).1.iter().enumerate() {
                let store = &mut world.store;
                let Head::Function(call, _) = *store.head(goal.sides[side]) else {
                    continue;
                };
                if !store.is_data(start) || !store.free_variables(&[start]).is_empty() {
                    continue;
                }
                // The operators that either side's code uses.
                let mut functions = vec![call];
                for part in store.parts(&goal.sides) {
                    if let Head::Function(id, 0) = *store.head(part) {
                        functions.extend(store.reachable(id).iter().chain([&id]));
                    }
                }
                functions.sort_unstable();
                functions.dedup();
                let bodies = Vec::from_iter(
                    functions
                        .iter()
                        .flat_map(|&id| store.functions[id].body.terms()),
                );
                functions.retain(|&id| {
                    id != call && store.functions[id].arity == 2 && store.is_recursive(id)
                });
                let mut heads =
                    Vec::from_iter(functions.into_iter().map(|id| Head::Function(id, 0)));
                if let Head::Whole(_) = store.head(start) {
                    let all = store
                        .parts(&bodies)
                        .into_iter()
                        .map(|it| store.head(it).clone());
                    heads = all
                        .filter(|it| {
                            matches!(it, Head::Primitive(Operation::Add | Operation::Multiply, _))
                        })
                        .collect();
                    heads.dedup();
                }
                for operator in heads.into_iter().take(4).map(|head| store.atom(head)) {
                    steps.extend([false, true].map(|comes_first| Step::Accumulate {
                        side,
                        argument,
                        operator,
                        comes_first,
                    }));
                }
            }
        }
        steps
    }

    /// Looks for small values that refute a goal, which saves trying to prove it.
    pub fn is_false(&mut self, goal: &Goal) -> bool {
        let mut pending = std::collections::VecDeque::from([Goal {
            hypotheses: vec![],
            ..goal.clone()
        }]);
        for _ in 0..GOALS_TO_REFUTE {
            let Some(goal) = pending.pop_front() else {
                break;
            };
            let Some(State::Open(open)) = goal.simplify(self.rules.world) else {
                continue;
            };
            let (sides, store) = (open.goal.sides, &self.rules.world.store);
            let is_variable = |it: Term| store.kind(it) == Some(Kind::Total);
            let mut places = open
                .blockers
                .iter()
                .enumerate()
                .rev()
                .filter(|it| !it.1.is_empty());
            let step = match places.find(|it| it.1.last().is_some_and(|it| is_variable(it.term))) {
                _ if open.goal.facts.is_empty() && sides.iter().all(|&it| is_variable(it)) => {
                    return true;
                }
                _ if store.is_data(sides[0]) && store.head(sides[0]) == store.head(sides[1]) => {
                    Step::Congruence
                }
                Some((list, blockers)) => Step::Split((list, blockers.len() - 1)),
                None => Step::Expand,
            };
            if open.goal.facts.is_empty() && clash(self.rules.world, sides) {
                return true;
            }
            pending.extend(self.rules.apply(&open, step).into_iter().flatten());
        }
        false
    }
}
