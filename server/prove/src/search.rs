//! Looks for a derivation of one goal from its hypothesis and the lemmas proved so far, and notes
//! where it got stuck. It starts no induction.

mod alignment;
mod choices;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::evaluate::Blocker;
use crate::goal::{Goal, Open, State};
use crate::induction::Lemma;
use crate::rewriting::{Rewritten, Variant};
use crate::rules::{Derivation, Place, Rules, Step};
use crate::statement::Statement;
use crate::store::{Head, Term};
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

    /// For the two versions themselves.
    pub fn attempt_claim(&mut self, goal: Goal, effort: Effort) -> Option<Derivation> {
        let allowance = Allowance {
            fixpoints: 3,
            ..self.begin(effort)
        };
        self.by_alignment(
            &goal,
            Allowance {
                detour: 3,
                ..allowance
            },
        )
        .or_else(|| {
            self.visited.clear();
            self.goals_left = effort.goals;
            self.solve(goal, allowance)
        })
    }

    pub fn attempt(&mut self, goal: Goal, effort: Effort) -> Option<Derivation> {
        let allowance = self.begin(effort);
        self.solve(goal, allowance)
    }

    fn begin(&mut self, effort: Effort) -> Allowance {
        self.goals_left = effort.goals;
        self.visited.clear();
        self.stuck.clear();
        Allowance {
            steps: LONGEST_BRANCH,
            unrollings: effort.unrollings,
            rewrites: 2 + effort.unrollings / 6,
            fixpoints: 0,
            detour: 0,
            is_unrolled: false,
        }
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
                allowance.is_unrolled || {
                    let (store, blocker) = (&self.rules.world.store, open.blockers[list][at]);
                    store.kind(blocker.term).is_some() && blocker.is_endless(store)
                }
            }
            Step::Recall { .. } => false,
            _ => allowance.is_unrolled,
        };
        // Where several arguments differ, the call as a whole says more about why.
        let detour = allowance.detour + usize::from(may_be_false && goals.len() > 1);
        let below = goals.into_iter().map(|goal| {
            self.solve(
                goal,
                Allowance {
                    is_unrolled,
                    detour,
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
            let uses_hypothesis =
                |step: &Step| step.instance().is_some_and(|it| it.lemma.is_none());
            let is_unrolled = allowance.is_unrolled && !path.iter().any(uses_hypothesis);
            Some(along(
                path,
                self.solve(
                    goal,
                    Allowance {
                        is_unrolled,
                        ..allowance
                    },
                )?,
            ))
        })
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
}

fn along(path: Vec<Step>, last: Derivation) -> Derivation {
    path.into_iter()
        .rfold(last, |below, step| Derivation::by(step, vec![below]))
}
