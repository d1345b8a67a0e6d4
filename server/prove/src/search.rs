//! Looks for a derivation, allowing ever more inductions.

use std::collections::HashSet;

use crate::evaluate::{Blocker, Need};
use crate::goal::{Goal, Open, State, clash};
use crate::rules::{Derivation, Place, Rules, Step};
use crate::store::{Head, Kind, Term};

const MOST_INDUCTIONS: usize = 4;
const GOALS_PER_ROUND: usize = 6000;
const LONGEST_BRANCH: usize = 400;
const GOALS_TO_REFUTE: usize = 120;

/// What one branch of a derivation may still use.
#[derive(Clone, Copy)]
struct Allowance {
    steps: usize,
    inductions: usize,
    unrollings: usize,
    rewrites: usize,
    fixpoints: usize,
}

pub(crate) struct Search<'r, 'w, 'a> {
    pub rules: &'r mut Rules<'w, 'a>,
    pub should_stop: &'r dyn Fn() -> bool,
    /// The first goal that nothing could be done about.
    pub stuck: Option<Goal>,
    goals_left: usize,
    wanted_induction: bool,
    hopeless: HashSet<([Term; 2], Vec<[Term; 2]>)>,
}

impl<'r, 'w, 'a> Search<'r, 'w, 'a> {
    pub fn new(rules: &'r mut Rules<'w, 'a>, should_stop: &'r dyn Fn() -> bool) -> Self {
        Self {
            rules,
            should_stop,
            stuck: None,
            goals_left: 0,
            wanted_induction: false,
            hopeless: HashSet::new(),
        }
    }

    pub fn run(&mut self, goal: &Goal) -> Option<Derivation> {
        for inductions in 0..=MOST_INDUCTIONS {
            (self.goals_left, self.wanted_induction) = (GOALS_PER_ROUND, false);
            self.hopeless.clear();
            let allowance = Allowance {
                steps: LONGEST_BRANCH,
                inductions,
                unrollings: 2 + inductions,
                rewrites: 0,
                fixpoints: 3,
            };
            let derivation = self.solve(goal.clone(), allowance);
            if derivation.is_some() || !self.wanted_induction {
                return derivation;
            }
        }
        None
    }

    fn solve(&mut self, goal: Goal, allowance: Allowance) -> Option<Derivation> {
        self.goals_left = self
            .goals_left
            .checked_sub(1)
            .filter(|_| !(self.should_stop)())?;
        let allowance = Allowance {
            steps: allowance.steps.checked_sub(1)?,
            ..allowance
        };
        let State::Open(open) = goal.simplify(self.rules.world)? else {
            return Some(Derivation(None));
        };
        let key = (open.goal.sides, open.goal.facts.clone());
        if open.goal.hypotheses.is_empty() && self.hopeless.contains(&key) {
            return None;
        }
        for (step, allowance) in self.steps(&open, allowance) {
            let Some(goals) = self.rules.apply(&open, step) else {
                continue;
            };
            let may_be_false = matches!(
                step,
                Step::Generalise { .. }
                    | Step::Congruence
                    | Step::Merge(..)
                    | Step::Induct {
                        keeps_facts: false,
                        ..
                    }
            );
            if may_be_false && allowance.inductions > 0 && goals.iter().any(|it| self.is_false(it))
            {
                continue;
            }
            if let Some(below) = goals
                .into_iter()
                .map(|goal| self.solve(goal, allowance))
                .collect()
            {
                return Some(Derivation(Some((step, below))));
            }
        }
        if open.goal.hypotheses.is_empty() && open.goal.frozen.is_empty() {
            self.hopeless.insert(key);
        }
        self.stuck.get_or_insert(open.goal);
        None
    }

    /// The steps worth trying, in order. One that loses nothing is the last.
    fn steps(&mut self, open: &Open, allowance: Allowance) -> Vec<(Step, Allowance)> {
        let sides = open.goal.sides;
        let store = &mut self.rules.world.store;
        let are_alike = store.head(sides[0]) == store.head(sides[1]);
        let is_data = sides.map(|it| store.is_data(it));
        if are_alike && is_data[0] {
            return vec![(Step::Congruence, allowance)];
        }
        if sides.iter().any(|&it| store.is_partial(it))
            && self.rules.apply(open, Step::Apply).is_some()
        {
            let cheap = Allowance {
                steps: 3,
                ..allowance
            };
            return [(Step::Congruence, cheap), (Step::Apply, allowance)].into();
        }
        let mut steps = self.rewrites(open, allowance);
        let store = &mut self.rules.world.store;
        let is_arithmetic = sides
            .iter()
            .any(|&it| matches!(store.head(it), Head::Primitive(..)));
        if !is_arithmetic {
            steps.push((Step::Congruence, allowance));
        }
        if let (Some(fixpoints), true) = (
            allowance.fixpoints.checked_sub(1),
            sides.iter().all(|&it| store.is_recursive_call(it)),
        ) {
            let varying = self.varying(sides);
            steps.extend(varying.into_iter().map(|varying| {
                (
                    Step::Fixpoint { varying },
                    Allowance {
                        fixpoints,
                        ..allowance
                    },
                )
            }));
        }
        steps.extend(self.merges(open).into_iter().map(|it| (it, allowance)));
        if let Some(place) = plain_blocker(open) {
            steps.push((Step::Split(place), allowance));
            return steps;
        }
        steps.push((Step::Arithmetic, allowance));
        if is_arithmetic {
            steps.push((Step::Congruence, allowance));
        }
        self.recursive_steps(open, allowance, &mut steps);
        steps.push((
            Step::Expand,
            Allowance {
                steps: allowance.steps.min(12),
                ..allowance
            },
        ));
        steps
    }

    /// Steps for a goal that is held up by recursive calls alone.
    fn recursive_steps(
        &mut self,
        open: &Open,
        allowance: Allowance,
        steps: &mut Vec<(Step, Allowance)>,
    ) {
        let (mut seen, mut splits, mut inductions) = (vec![], vec![], vec![]);
        let deeper = allowance
            .inductions
            .checked_sub(1)
            .map(|inductions| Allowance {
                inductions,
                rewrites: allowance.rewrites + 3,
                ..allowance
            });
        let truth = self.rules.world.built_in("True");
        for (list, blockers) in open.blockers.iter().enumerate() {
            for (
                position,
                &Blocker {
                    term,
                    need,
                    in_recursion,
                },
            ) in blockers.iter().enumerate().rev()
            {
                if seen.contains(&term) {
                    continue;
                }
                seen.push(term);
                let (store, place) = (&mut self.rules.world.store, (list, position));
                let is_test = matches!(need, Need::Constructor(it) if store.constructors[it].family.contains(&truth));
                let is_call = store.is_recursive_call(term);
                let is_case = !is_call
                    && matches!(store.head(term), Head::Function(..))
                    && position + 1 < blockers.len();
                if store.kind(term) == Some(Kind::Total) && !is_test {
                    self.wanted_induction = true;
                    let choices = [true, false]
                        .into_iter()
                        .take(1 + usize::from(!open.goal.facts.is_empty() && list < 2));
                    inductions.extend(choices.filter_map(|keeps_facts| {
                        Some((Step::Induct { place, keeps_facts }, deeper?))
                    }));
                } else if !is_case && !in_recursion && list < 2 {
                    splits.push((Step::Split(place), allowance));
                } else if let (Some(unrollings), true) = (
                    allowance.unrollings.checked_sub(1),
                    !is_case && (is_test || !is_call),
                ) {
                    splits.push((
                        Step::Split(place),
                        Allowance {
                            unrollings,
                            ..allowance
                        },
                    ));
                }
            }
        }
        steps.extend(splits.into_iter().take(2));
        if deeper.is_some() {
            steps.extend(
                self.generalisations(&open.goal)
                    .into_iter()
                    .map(|it| (it, allowance)),
            );
        }
        steps.extend(inductions);
    }

    fn rewrites(&mut self, open: &Open, allowance: Allowance) -> Vec<(Step, Allowance)> {
        let Some(rewrites) = allowance.rewrites.checked_sub(1) else {
            return vec![];
        };
        let (goal, mut steps) = (&open.goal, vec![]);
        let parts = self.rules.world.store.parts(&goal.sides);
        for (hypothesis, assumed) in goal.hypotheses.iter().enumerate().rev() {
            for from in (0..2)
                .filter(|&it| !self.rules.world.store.is_data(assumed.sides[it]))
                .collect::<Vec<_>>()
            {
                let part = parts
                    .iter()
                    .position(|&it| self.rules.instance(goal, assumed, from, it).is_some());
                steps.extend(part.map(|part| {
                    (
                        Step::Rewrite {
                            hypothesis,
                            from,
                            part,
                        },
                        Allowance {
                            rewrites,
                            ..allowance
                        },
                    )
                }));
            }
        }
        steps
    }

    /// All of the functions' own arguments, or only those that the two calls share.
    fn varying(&mut self, sides: [Term; 2]) -> Vec<usize> {
        let store = &self.rules.world.store;
        let own = |term: Term| match *store.head(term) {
            Head::Function(id, _) => store.arguments(term).len() - store.functions[id].captured,
            _ => 0,
        };
        let most = own(sides[0]).min(own(sides[1]));
        let pairs = store
            .arguments(sides[0])
            .iter()
            .rev()
            .zip(store.arguments(sides[1]).iter().rev());
        let mut counts = vec![
            pairs.take(most).take_while(|(a, b)| a == b).count(),
            most,
            most.min(1),
        ];
        counts.retain(|&it| it > 0 || most == 0);
        counts.sort_unstable();
        counts.dedup();
        counts
    }

    /// Blockers that may be one value written in two ways.
    fn merges(&mut self, open: &Open) -> Vec<Step> {
        let store = &mut self.rules.world.store;
        let [left, right] = [&open.blockers[0], &open.blockers[1]];
        let mut steps = vec![];
        for (a, first) in left
            .iter()
            .enumerate()
            .filter(|it| !right.iter().any(|other| other.term == it.1.term))
        {
            for (b, second) in right
                .iter()
                .enumerate()
                .filter(|it| !left.iter().any(|other| other.term == it.1.term))
            {
                let are_calls =
                    store.is_recursive_call(first.term) && store.is_recursive_call(second.term);
                let is_opaque = matches!(
                    store.head(first.term),
                    Head::Unknown(_) | Head::Method(_) | Head::Variable(_)
                );
                if first.need == second.need
                    && (are_calls
                        || (is_opaque && store.head(first.term) == store.head(second.term)))
                {
                    steps.push(Step::Merge((0, a), (1, b)));
                }
            }
        }
        steps.truncate(2);
        steps
    }

    /// Calls that occur on both sides, or that another call is stuck on.
    fn generalisations(&mut self, goal: &Goal) -> Vec<Step> {
        let store = &mut self.rules.world.store;
        let facts = goal.terms().split_off(2);
        let places = [
            store.parts(&goal.sides[..1]),
            store.parts(&goal.sides[1..]),
            store.parts(&facts),
        ];
        let parts = store.parts(&goal.terms()).into_iter().enumerate();
        let mut is_common = |term: Term| {
            store.is_recursive_call(term)
                && !goal.sides.contains(&term)
                && places.iter().filter(|it| it.contains(&term)).count() > 1
        };
        parts
            .filter(|it| is_common(it.1))
            .take(3)
            .map(|(part, _)| Step::Generalise { part })
            .collect()
    }

    /// Looks for small values that refute a goal, which saves trying to prove it.
    fn is_false(&mut self, goal: &Goal) -> bool {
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

/// An innermost blocker that is outside any recursion.
fn plain_blocker(open: &Open) -> Option<Place> {
    let is_plain = |&list: &usize| {
        open.blockers[list]
            .last()
            .is_some_and(|it| !it.in_recursion)
    };
    (0..2)
        .find(is_plain)
        .map(|list| (list, open.blockers[list].len() - 1))
}
