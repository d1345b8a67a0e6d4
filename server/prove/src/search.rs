//! Looks for a derivation of one goal from its hypothesis and the lemmas proved so far, and notes
//! where it got stuck. It starts no induction.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::evaluate::{Blocker, Need};
use crate::goal::{Goal, Open, State};
use crate::induction::{Lemma, Measure};
use crate::rewriting::{Rewritten, Variant};
use crate::rules::{Derivation, Place, Rules, Step};
use crate::statement::Statement;
use crate::store::{Body, Head, Term};
use crate::truth::Truth;

const LONGEST_BRANCH: usize = 400;
/// For a step that either helps at once or not at all.
const SHORT_BRANCH: usize = 12;
/// In unrollings, of which deciding a test takes one.
const COST_OF_VARIABLE: usize = 3;

/// What one branch of a derivation may still use.
#[derive(Clone, Copy)]
struct Allowance {
    steps: usize,
    unrollings: usize,
    rewrites: usize,
    fixpoints: usize,
    /// How far the goal is from the one that was set, by steps that may have been a mistake.
    detour: usize,
    /// A variable was split, and the hypothesis has not been used since. Such a goal is only a
    /// special case of an earlier one.
    is_unrolled: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Effort {
    pub goals: usize,
    pub unrollings: usize,
}

pub(crate) struct Known {
    pub lemma: Rc<Lemma>,
    /// It follows from others by rewriting, so it would only crowd them out.
    pub is_redundant: bool,
    /// For each side, whether rewriting it to the other can help.
    pub directions: [bool; 2],
}

pub(crate) struct Stuck {
    pub statement: Statement,
    pub detour: usize,
    pub is_unrolled: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    statement: Statement,
    current: Vec<(Term, Term)>,
    flags: [bool; 2],
}

pub(crate) struct Search<'r, 'w, 'a> {
    pub rules: &'r mut Rules<'w, 'a>,
    pub known: Vec<Known>,
    /// Of the last attempt, the innermost first.
    pub stuck: Vec<Stuck>,
    pub goals_left: usize,
    visited: FxHashMap<Key, [usize; 4]>,
    /// Goals that needed no hypothesis.
    solved: FxHashMap<Key, Derivation>,
}

impl Allowance {
    fn amounts(self) -> [usize; 4] {
        [
            self.steps.min(SHORT_BRANCH + 1),
            self.unrollings,
            self.rewrites,
            self.fixpoints,
        ]
    }

    fn within(self, steps: usize) -> Self {
        Self {
            steps: self.steps.min(steps),
            detour: self.detour + 4,
            ..self
        }
    }

    fn unrolled(self, cost: usize) -> Option<Self> {
        Some(Self {
            unrollings: self.unrollings.checked_sub(cost)?,
            detour: self.detour + cost - 1,
            ..self
        })
    }
}

impl<'r, 'w, 'a> Search<'r, 'w, 'a> {
    pub fn new(rules: &'r mut Rules<'w, 'a>) -> Self {
        Self {
            rules,
            known: vec![],
            stuck: vec![],
            goals_left: 0,
            visited: FxHashMap::default(),
            solved: FxHashMap::default(),
        }
    }

    pub fn attempt(&mut self, goal: Goal, effort: Effort) -> Option<Derivation> {
        self.goals_left = effort.goals;
        self.visited.clear();
        self.stuck.clear();
        let allowance = Allowance {
            steps: LONGEST_BRANCH,
            unrollings: effort.unrollings,
            rewrites: 2 + effort.unrollings / 6,
            fixpoints: if goal.is_outcome { 3 } else { 0 },
            detour: 0,
            is_unrolled: false,
        };
        self.solve(goal, allowance)
    }

    fn solve(&mut self, goal: Goal, mut allowance: Allowance) -> Option<Derivation> {
        self.goals_left = self
            .goals_left
            .checked_sub(1)
            .filter(|_| !self.rules.world.should_stop())?;
        allowance.steps = allowance.steps.checked_sub(1)?;
        let State::Open(open) = goal.simplify(self.rules.world)? else {
            return Some(Derivation(None));
        };
        let goal = &open.goal;
        tracing::trace!(
            "{:depth$}{}",
            "",
            self.rules.world.show_statement(&goal.statement()),
            depth = LONGEST_BRANCH.saturating_sub(allowance.steps) % 40
        );
        let key = Key {
            statement: goal.statement(),
            current: goal
                .hypothesis
                .as_ref()
                .map_or(vec![], |it| it.current.clone()),
            flags: [goal.is_outcome, goal.has_failed],
        };
        if let Some(derivation) = self.solved.get(&key) {
            return Some(derivation.clone());
        }
        let had_as_much = |earlier: &[usize; 4]| {
            earlier
                .iter()
                .zip(allowance.amounts())
                .all(|(&had, has)| had >= has)
        };
        if self.visited.get(&key).is_some_and(had_as_much) {
            return None;
        }
        self.visited.insert(key.clone(), allowance.amounts());
        let Some(derivation) = self.try_steps(&open, allowance) else {
            self.note_stuck(goal, allowance);
            return None;
        };
        self.visited.remove(&key);
        if goal.hypothesis.is_none() {
            self.solved.insert(key, derivation.clone());
        }
        Some(derivation)
    }

    fn take(&mut self, open: &Open, step: Step, allowance: Allowance) -> Option<Derivation> {
        if matches!(step, Step::Arithmetic)
            && !self.rules.world.may_be_arithmetic(&open.goal.statement())
        {
            return None;
        }
        let goals = self.rules.apply(open, step.clone())?;
        let may_be_false = matches!(
            step,
            Step::Congruence | Step::Merge(..) | Step::Fixpoint { .. }
        ) && !self.rules.world.store.is_data(open.goal.sides[0]);
        if may_be_false
            && self.rules.world.store.has_recursion(&open.goal.sides)
            && goals.iter().any(|it| self.is_false(it, &open.goal))
        {
            return None;
        }
        let is_unrolled = match step {
            Step::Split((list, at)) => {
                allowance.is_unrolled
                    || {
                        let (store, blocker) = (&self.rules.world.store, open.blockers[list][at]);
                        store.kind(blocker.term).is_some()
                            && matches!(blocker.need, Need::Constructor(id) if store.is_recursive_type(id))
                    }
            }
            Step::Recall { .. } => false,
            _ => allowance.is_unrolled,
        };
        let below = goals.into_iter().map(|goal| {
            self.solve(
                goal,
                Allowance {
                    is_unrolled,
                    ..allowance
                },
            )
        });
        Some(Derivation::by(step, below.collect::<Option<_>>()?))
    }

    fn note_stuck(&mut self, goal: &Goal, allowance: Allowance) {
        let store = &self.rules.world.store;
        let has_no_parts = |it: &(Term, Term)| store.recursive_parts(it.1).is_empty();
        let is_base_case = goal
            .hypothesis
            .as_ref()
            .is_some_and(|it| it.current.iter().all(has_no_parts));
        self.stuck.push(Stuck {
            statement: goal.statement(),
            detour: allowance.detour,
            is_unrolled: allowance.is_unrolled && !is_base_case,
        });
    }

    fn is_false(&mut self, goal: &Goal, parent: &Goal) -> bool {
        let world = &mut *self.rules.world;
        match world.truth(&goal.statement()) {
            Truth::IllTyped => world.truth(&parent.statement()) != Truth::IllTyped,
            truth => truth == Truth::False,
        }
    }

    /// A step that loses nothing is the last to be tried.
    fn try_steps(&mut self, open: &Open, allowance: Allowance) -> Option<Derivation> {
        let (sides, store) = (open.goal.sides, &self.rules.world.store);
        if store.is_data(sides[0]) && store.head(sides[0]) == store.head(sides[1]) {
            return self.take(open, Step::Congruence, allowance);
        }
        let is_arithmetic = sides
            .iter()
            .any(|&it| matches!(store.head(it), Head::Primitive(..)));
        let may_be_function = sides.iter().any(|&it| store.is_partial(it))
            || (open.goal.is_outcome && self.rules.world.store.has_recursion(&sides));
        if may_be_function && self.rules.apply(open, Step::Apply).is_some() {
            return self
                .take(open, Step::Congruence, allowance.within(3))
                .or_else(|| self.take(open, Step::Apply, allowance));
        }
        let blockers = self.blockers(open);
        if let Some(step) = self
            .subject_split(open, &blockers)
            .or_else(|| self.recall(&open.goal))
        {
            return self.take(open, step, allowance);
        }
        let is_plain =
            |(place, it): &&(Place, Blocker)| place.0 < 2 && it.is_innermost && !it.in_recursion;
        let plain = blockers.iter().find(is_plain).map(|it| it.0);
        let (progress, others) = match self.rewrite(open) {
            Rewritten::Closed(path) => return Some(along(path, Derivation(None))),
            Rewritten::Variants(variants) => variants.into_iter().partition(|it| it.is_progress),
        };
        if let Some(derivation) = self.try_variants(open, progress, allowance) {
            return Some(derivation);
        }
        let mut steps = vec![];
        let is_inductive = open.goal.hypothesis.is_some();
        if !(is_inductive && plain.is_some()) {
            steps.extend((!is_arithmetic).then_some((Step::Congruence, allowance)));
            self.fixpoints(sides, allowance, &mut steps);
            steps.extend(self.merges(open).into_iter().map(|it| (it, allowance)));
        }
        if let Some(place) = plain {
            steps.push((Step::Split(place), allowance));
        } else {
            steps.extend([true, false].map(|by_key| (Step::Contents { by_key }, allowance)));
            steps.push((Step::Arithmetic, allowance));
            steps.extend(is_arithmetic.then_some((Step::Congruence, allowance)));
            self.splits(open, &blockers, allowance, &mut steps);
            steps.extend(
                (!self.rules.world.store.has_recursion(&sides))
                    .then_some((Step::Expand, allowance.within(SHORT_BRANCH))),
            );
        }
        let derivation = steps
            .into_iter()
            .find_map(|(step, allowance)| self.take(open, step, allowance));
        let aside = Allowance {
            unrollings: allowance.unrollings.min(1),
            detour: allowance.detour + 2,
            ..allowance
        };
        derivation.or_else(|| {
            plain
                .is_none()
                .then(|| self.try_variants(open, others, aside))?
        })
    }

    fn try_variants(
        &mut self,
        open: &Open,
        variants: Vec<Variant>,
        allowance: Allowance,
    ) -> Option<Derivation> {
        let allowance = Allowance {
            rewrites: allowance.rewrites.checked_sub(1)?,
            ..allowance
        };
        variants.into_iter().find_map(|Variant { path, .. }| {
            let goal = match self.follow(open, &path) {
                Ok(open) => open?.goal,
                Err(path) => return Some(along(path, Derivation(None))),
            };
            let uses_hypothesis = |step: &Step| matches!(step, Step::Rewrite { instance, .. } | Step::Recall { instance, .. } if instance.lemma.is_none());
            let is_unrolled = allowance.is_unrolled && !path.iter().any(uses_hypothesis);
            Some(along(path, self.solve(goal, Allowance { is_unrolled, ..allowance })?))
        })
    }

    /// Marks those that hold up a `case` in the middle of a recursive function, too.
    fn blockers(&mut self, open: &Open) -> Vec<(Place, Blocker)> {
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

    fn subject_split(&self, open: &Open, blockers: &[(Place, Blocker)]) -> Option<Step> {
        let hypothesis = open.goal.hypothesis.as_ref()?;
        let is_subject = |it: &&(Term, Term)| hypothesis.measure == Measure::Structure(it.0);
        let subject = hypothesis.current.iter().find(is_subject)?.1;
        Some(Step::Split(
            blockers.iter().find(|it| it.1.term == subject)?.0,
        ))
    }

    /// For a goal that is held up by recursive calls alone.
    fn splits(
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
            let is_endless =
                matches!(blocker.need, Need::Constructor(id) if store.is_recursive_type(id));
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
        let test = tests
            .into_iter()
            .min_by_key(|(place, it)| (place.0 >= 2, store.size_of(it.term)));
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

    /// With all of the functions' own arguments varying, or only those that the two calls share.
    fn fixpoints(
        &mut self,
        sides: [Term; 2],
        allowance: Allowance,
        steps: &mut Vec<(Step, Allowance)>,
    ) {
        let store = &mut self.rules.world.store;
        if allowance.fixpoints == 0 || !sides.iter().all(|&it| store.is_recursive_call(it)) {
            return;
        }
        let own = |term: Term| match *store.head(term) {
            Head::Function(id) => store.arguments(term).len() - store.functions[id].captured,
            _ => 0,
        };
        let most = own(sides[0]).min(own(sides[1]));
        let [left, right] = sides.map(|it| store.arguments(it).iter().rev());
        let shared = left
            .zip(right)
            .take(most)
            .take_while(|(a, b)| a == b)
            .count();
        let mut counts = vec![shared, most, most.min(1)];
        counts.retain(|&it| it > 0 || most == 0);
        counts.sort_unstable();
        counts.dedup();
        let allowance = Allowance {
            fixpoints: allowance.fixpoints - 1,
            unrollings: allowance.unrollings.min(2),
            detour: allowance.detour + 2,
            ..allowance
        };
        steps.extend(
            counts
                .into_iter()
                .map(|varying| (Step::Fixpoint { varying }, allowance)),
        );
    }

    /// Calls that may be one value written in two ways.
    fn merges(&mut self, open: &Open) -> Vec<Step> {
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

fn along(path: Vec<Step>, last: Derivation) -> Derivation {
    path.into_iter()
        .rfold(last, |below, step| Derivation::by(step, vec![below]))
}
