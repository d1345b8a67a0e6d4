//! Looks for a derivation, allowing ever more inductions.

use std::collections::HashSet;

use crate::evaluate::{Blocker, Need};
use crate::goal::{Goal, Hypothesis, Open, State, clash};
use crate::rules::{Derivation, Place, Rules, Step};
use crate::store::{Head, Kind, Term};

const MOST_INDUCTIONS: usize = 4;
const GOALS_PER_ROUND: usize = 6000;
const LONGEST_BRANCH: usize = 400;

/// What one branch of a derivation may still use.
#[derive(Clone, Copy)]
struct Allowance {
    steps: usize,
    inductions: usize,
    unrollings: usize,
    rewrites: usize,
    fixpoints: usize,
    /// The hypothesis last used and the side that was rewritten, so as not to undo that.
    last_rewrite: Option<(usize, usize)>,
}

pub(crate) struct Search<'r, 'w, 'a> {
    pub rules: &'r mut Rules<'w, 'a>,
    /// The first goal that nothing could be done about.
    pub stuck: Option<Goal>,
    goals_left: usize,
    wanted_induction: bool,
    hopeless: HashSet<([Term; 2], Vec<[Term; 2]>)>,
}

impl<'r, 'w, 'a> Search<'r, 'w, 'a> {
    pub fn new(rules: &'r mut Rules<'w, 'a>) -> Self {
        Self {
            rules,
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
                last_rewrite: None,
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
            .filter(|_| !self.rules.world.should_stop())?;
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
            tracing::trace!(
                "{:depth$}{step:?} {}",
                "",
                self.rules.world.show_equation(open.goal.sides),
                depth = LONGEST_BRANCH.saturating_sub(allowance.steps) % 60
            );
            let may_be_false = matches!(
                step,
                Step::Generalise { .. }
                    | Step::Shift { .. }
                    | Step::Contradict { .. }
                    | Step::Accumulate { .. }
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
        let (plain, is_inductive) = (self.plain_blocker(open), !open.goal.hypotheses.is_empty());
        if let (Some(place), true) = (plain, is_inductive) {
            return vec![(Step::Split(place), allowance)];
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
            allowance.fixpoints.checked_sub(1).filter(|_| !is_inductive),
            sides.iter().all(|&it| store.is_recursive_call(it)),
        ) {
            let varying = self.varying(sides);
            steps.extend(varying.into_iter().map(|varying| {
                (
                    Step::Fixpoint { varying },
                    Allowance {
                        fixpoints,
                        inductions: 0,
                        ..allowance
                    },
                )
            }));
        }
        steps.extend(self.merges(open).into_iter().map(|it| (it, allowance)));
        if let Some(place) = plain {
            steps.push((Step::Split(place), allowance));
            return steps;
        }
        steps.extend([true, false].map(|by_key| (Step::Contents { by_key }, allowance)));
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
        let (mut seen, mut splits, mut inductions, mut late) = (vec![], vec![], vec![], vec![]);
        let deeper = allowance
            .inductions
            .checked_sub(1)
            .map(|inductions| Allowance {
                inductions,
                rewrites: 3,
                last_rewrite: None,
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
                    is_innermost,
                },
            ) in blockers.iter().enumerate().rev()
            {
                if seen.contains(&(term, in_recursion)) {
                    continue;
                }
                seen.push((term, in_recursion));
                let (store, place) = (&mut self.rules.world.store, (list, position));
                let is_test = matches!(need, Need::Constructor(it) if store.constructors[it].family.contains(&truth));
                self.wanted_induction |= in_recursion;
                let is_call = store.is_recursive_call(term);
                let is_case =
                    !is_call && matches!(store.head(term), Head::Function(..)) && !is_innermost;
                if store.kind(term) == Some(Kind::Total) && !is_test {
                    let unrollings = allowance
                        .unrollings
                        .checked_sub(2)
                        .filter(|_| !in_recursion && list < 2);
                    splits.extend(unrollings.map(|unrollings| {
                        (
                            Step::Split(place),
                            Allowance {
                                unrollings,
                                ..allowance
                            },
                        )
                    }));
                    let choices = [true, false]
                        .into_iter()
                        .take(1 + usize::from(!open.goal.facts.is_empty() && list < 2));
                    inductions.extend(choices.filter_map(|keeps_facts| {
                        Some((Step::Induct { place, keeps_facts }, deeper?))
                    }));
                } else if !is_case && !in_recursion && list < 2 {
                    splits.push((Step::Split(place), allowance));
                } else if let (Some(unrollings), true) =
                    (allowance.unrollings.checked_sub(1), !is_case)
                {
                    match is_test || !is_call {
                        true => splits.push((
                            Step::Split(place),
                            Allowance {
                                unrollings,
                                ..allowance
                            },
                        )),
                        false => late.push((
                            Step::Split(place),
                            Allowance {
                                unrollings: 0,
                                inductions: 0,
                                ..allowance
                            },
                        )),
                    }
                }
            }
        }
        let is_absurd = clash(self.rules.world, open.goal.sides);
        let mut generalisations = vec![];
        if deeper.is_some() {
            for keeps_facts in [false, true]
                .into_iter()
                .take(1 + usize::from(is_absurd && open.goal.facts.len() > 1))
            {
                let facts = (0..open.goal.facts.len()).filter(|&it| {
                    self.rules
                        .world
                        .store
                        .is_recursive_call(open.goal.facts[it][0])
                });
                steps.extend(
                    facts
                        .take(2)
                        .map(|fact| (Step::Contradict { fact, keeps_facts }, allowance)),
                );
            }
            generalisations.extend(
                self.generalisations(open)
                    .into_iter()
                    .map(|it| (it, allowance)),
            );
        }
        // Once the hypothesis is used, what is left is mostly a lemma.
        if allowance.last_rewrite.is_some() {
            steps.append(&mut generalisations);
        }
        steps.extend(splits.into_iter().take(2));
        steps.append(&mut generalisations);
        if let (Some(hypothesis), Some(_), 1..) = (
            open.goal.hypotheses.len().checked_sub(1),
            deeper,
            allowance.rewrites,
        ) {
            let field = self.recursive_field(&open.goal.hypotheses[hypothesis]);
            steps.extend(field.map(|field| {
                (
                    Step::Recall { hypothesis, field },
                    Allowance {
                        rewrites: 0,
                        ..allowance
                    },
                )
            }));
        }
        if deeper.is_some() && open.goal.hypotheses.is_empty() {
            steps.extend(
                self.accumulations(&open.goal)
                    .into_iter()
                    .map(|it| (it, allowance)),
            );
        }
        if let (Some(unrollings), Some(_)) = (allowance.unrollings.checked_sub(1), deeper) {
            steps.extend(self.shifts(&open.goal).into_iter().map(|it| {
                (
                    it,
                    Allowance {
                        unrollings,
                        ..allowance
                    },
                )
            }));
        }
        steps.extend(inductions);
        steps.extend(late.into_iter().take(1));
    }

    fn recursive_field(&self, hypothesis: &Hypothesis) -> Option<usize> {
        let store = &self.rules.world.store;
        let subject = hypothesis
            .current
            .iter()
            .find(|it| it.0 == hypothesis.subject)?;
        let Head::Constructor(id) = *store.head(subject.1) else {
            return None;
        };
        store.constructors[id].recursive.iter().rposition(|&it| it)
    }

    fn rewrites(&mut self, open: &Open, allowance: Allowance) -> Vec<(Step, Allowance)> {
        let Some(rewrites) = allowance.rewrites.checked_sub(1) else {
            return vec![];
        };
        let (goal, mut steps) = (&open.goal, vec![]);
        for (hypothesis, assumed) in goal.hypotheses.iter().enumerate().rev() {
            // Each side came from the same side of the hypothesis, so it is rewritten towards the other.
            for (from, side) in [(0, 0), (1, 1), (0, 1), (1, 0)] {
                let store = &self.rules.world.store;
                let is_variable = store.kind(assumed.sides[from]).is_some();
                let undoes = allowance.last_rewrite == Some((hypothesis, 1 - from));
                if undoes || store.is_data(assumed.sides[from]) || (is_variable && from != side) {
                    continue;
                }
                let parts = store.parts(&[goal.sides[side]]);
                let part = parts
                    .iter()
                    .position(|&it| self.rules.instance(goal, assumed, from, it).is_some());
                steps.extend(part.map(|part| {
                    (
                        Step::Rewrite {
                            hypothesis,
                            from,
                            side,
                            part,
                        },
                        Allowance {
                            rewrites: if is_variable { 0 } else { rewrites },
                            last_rewrite: Some((hypothesis, from)),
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

    /// A blocker that can be split without ever leading to another like it.
    fn plain_blocker(&self, open: &Open) -> Option<Place> {
        let store = &self.rules.world.store;
        // Splitting it now would throw away the chance of induction on it.
        let feeds_recursion = |term: Term| {
            let is_first = open.goal.hypotheses.is_empty() && store.kind(term) == Some(Kind::Total);
            is_first
                && open.blockers[..2]
                    .iter()
                    .any(|list| list.iter().any(|it| it.term == term && it.in_recursion))
        };
        let is_plain = |blocker: &Blocker| match blocker.need {
            _ if !blocker.is_innermost => false,
            _ if !blocker.in_recursion && !feeds_recursion(blocker.term) => true,
            Need::Constructor(id) if store.kind(blocker.term) == Some(Kind::Total) => {
                let family = Vec::from_iter(
                    store.constructors[id]
                        .family
                        .iter()
                        .map(|&it| &store.constructors[it]),
                );
                family.iter().all(|it| !it.recursive.contains(&true))
            }
            _ => false,
        };
        (0..2).find_map(|list| Some((list, open.blockers[list].iter().position(is_plain)?)))
    }
}
