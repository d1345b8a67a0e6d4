//! The rules of proof, and the checker that replays a proof by them. The search is not trusted:
//! a step says only what to do, and the goals that follow from it are worked out here.

use std::rc::Rc;

use crate::align::Edit;
use crate::arithmetic;
use crate::evaluate::{Evaluator, Need};
use crate::goal::{Goal, Open, State};
use crate::induction::{Instance, Lemma, Measure};
use crate::solver::Solver;
use crate::sorts::Typing;
use crate::store::{Head, Kind, Term};
use crate::world::World;

#[derive(Debug, Clone)]
pub(crate) enum Step {
    /// The heads are the same, and so are the arguments.
    Congruence,
    /// Both sides are functions, and agree on any argument.
    Apply,
    /// Considers each thing that a blocker can be.
    Split(Place),
    /// Splits the side that is stuck by the other side's constructor.
    Expand,
    /// Shows two parts of the goal equal, and then writes the first for the second.
    Merge(Term, Term),
    /// Puts a variable, which may be anything, for a part of the goal.
    Generalise(Term),
    /// Assumes the goal wherever the measure is smaller.
    Induct(Measure),
    /// In one side of the goal, puts the instance's other side for its side `from`.
    Rewrite {
        instance: Instance,
        from: usize,
        side: usize,
    },
    /// Makes a fact of the instance, about its side `from`.
    Recall { instance: Instance, from: usize },
    /// Considers whether one of the instance's facts holds.
    Decide { instance: Instance, fact: usize },
    /// Two recursive calls agree if their bodies do whenever the calls in them do. This many of
    /// the last arguments may vary.
    Fixpoint { varying: usize },
    /// The results are containers with the same content: as listed, or at any one key.
    Contents { by_key: bool },
    /// The code is the same except in these places. It comes before any evaluation.
    Align(Rc<[Edit]>),
    /// Left to the solver.
    Arithmetic,
}

/// A list of [`Open::blockers`], and a position in it.
pub(crate) type Place = (usize, usize);

/// `None` where simplifying closes the goal.
#[derive(Debug, Clone)]
pub(crate) struct Derivation(pub Option<Rc<(Step, Vec<Derivation>)>>);

/// What a proof was found to use.
#[derive(Default)]
pub(crate) struct Checked {
    /// Each comes after those that it needs.
    pub lemmas: Vec<Rc<Lemma>>,
    pub uses_induction: bool,
    pub uses_solver: bool,
    /// It took two terms to be equal where they are forced, which the monad laws cannot show.
    pub equates_forced: bool,
}

pub(crate) struct Rules<'w, 'a> {
    pub world: &'w mut World<'a>,
    pub solver: &'w mut Solver,
}

impl Step {
    /// The one that it takes to be true.
    pub fn instance(&self) -> Option<&Instance> {
        match self {
            Self::Rewrite { instance, .. } | Self::Recall { instance, .. } => Some(instance),
            _ => None,
        }
    }
}

impl Derivation {
    pub fn by(step: Step, below: Vec<Self>) -> Self {
        Self(Some((step, below).into()))
    }
}

impl Rules<'_, '_> {
    pub fn check(
        &mut self,
        goal: Goal,
        derivation: &Derivation,
        checked: &mut Checked,
    ) -> Option<()> {
        if let Some((Step::Align(places), below)) = derivation.0.as_deref() {
            let goals = self.world.align(&goal, places)?;
            return self.check_all(goals, below, checked);
        }
        let State::Open(open) = goal.simplify(self.world)? else {
            return Some(());
        };
        let (step, below) = derivation.0.as_deref()?;
        match step {
            Step::Induct(_) | Step::Fixpoint { .. } => checked.uses_induction = true,
            Step::Arithmetic => checked.uses_solver = true,
            &Step::Merge(left, right) => {
                let (terms, heads) = (
                    open.goal.terms(),
                    [left, right].map(|it| self.world.store.head(it).clone()),
                );
                let forced = self.world.forced_heads(&terms);
                checked.equates_forced |= heads.iter().any(|it| forced.contains(it));
            }
            Step::Congruence => {
                let [left, right] = open.goal.sides.map(|it| self.world.store.node(it));
                let mut pairs = left.1.iter().zip(right.1.iter()).enumerate();
                checked.equates_forced |=
                    pairs.any(|(at, (a, b))| a != b && self.world.forces(&left.0, at));
            }
            _ => {}
        }
        if let Some(lemma) = step.instance().and_then(|it| it.lemma.as_ref()) {
            self.check_lemma(lemma, checked)?;
        }
        let goals = self.apply(&open, step.clone())?;
        self.check_all(goals, below, checked)
    }

    fn check_all(
        &mut self,
        goals: Vec<Goal>,
        below: &[Derivation],
        checked: &mut Checked,
    ) -> Option<()> {
        (goals.len() == below.len()).then_some(())?;
        goals
            .into_iter()
            .zip(below)
            .try_for_each(|(goal, it)| self.check(goal, it, checked))
    }

    /// A lemma is built after its derivation, so it cannot rest on itself.
    fn check_lemma(&mut self, lemma: &Rc<Lemma>, checked: &mut Checked) -> Option<()> {
        if !checked.lemmas.iter().any(|it| Rc::ptr_eq(it, lemma)) {
            let store = &self.world.store;
            self.check(lemma.statement.goal(store), &lemma.derivation, checked)?;
            checked.lemmas.push(lemma.clone());
        }
        Some(())
    }

    /// The goals that together imply this one; `None` if the step does not apply.
    pub fn apply(&mut self, open: &Open, step: Step) -> Option<Vec<Goal>> {
        let goal = &open.goal;
        match step {
            Step::Apply | Step::Fixpoint { .. } if self.world.is_elementary => None,
            Step::Congruence => self.congruence(goal),
            Step::Apply => self.extensionality(goal),
            Step::Split(_) | Step::Expand | Step::Decide { .. } => {
                let (subject, need) = self.subject(open, &step)?;
                self.split(goal, subject, need)
            }
            Step::Merge(left, right) => {
                let parts = self.world.store.parts(&goal.terms());
                (parts.contains(&left) && parts.contains(&right)).then(|| {
                    vec![
                        goal.about([left, right]),
                        goal.replaced(self.world, right, left),
                    ]
                })
            }
            Step::Generalise(part) if goal.hypothesis.is_none() => {
                let variable =
                    goal.fresh_variables(&self.world.store, &[])(&mut self.world.store, Kind::Any);
                Some(vec![
                    goal.about(goal.sides).replaced(self.world, part, variable),
                ])
            }
            Step::Generalise(_) => None,
            Step::Induct(measure) => Some(vec![self.induct(goal, measure)?]),
            Step::Rewrite {
                instance,
                from,
                side,
            } => {
                let equation = self.equation(goal, &instance)?;
                let (mut old, new) = (*equation.get(from)?, equation[1 - from]);
                let mut rewritten = goal.clone();
                let whole = rewritten.sides.get_mut(side)?;
                if !self.world.store.parts(&[*whole]).contains(&old) {
                    old = goal.evaluator(self.world).deeply(old)?.term;
                }
                *whole = self.world.store.replace(*whole, old, new);
                (rewritten.sides != goal.sides).then(|| vec![rewritten])
            }
            Step::Recall { instance, from } => {
                let (equation, mut informed) = (self.equation(goal, &instance)?, goal.clone());
                informed
                    .facts
                    .push([*equation.get(from)?, equation[1 - from]]);
                Some(vec![informed])
            }
            Step::Fixpoint { varying } => self.world.fixpoint(goal, varying),
            Step::Contents { by_key } => Some(vec![self.world.contents(goal, by_key)?]),
            Step::Align(places) => self.world.align(goal, &places),
            Step::Arithmetic => arithmetic::settles(self.world, self.solver, goal).then(Vec::new),
        }
    }

    /// What a step splits, if it is one that does.
    pub fn subject(&mut self, open: &Open, step: &Step) -> Option<(Term, Need)> {
        let (known, stuck) = match *step {
            Step::Split((list, position)) => {
                let blocker = open.blockers.get(list)?.get(position)?;
                return Some((blocker.term, blocker.need));
            }
            Step::Expand => {
                let ([left, right], store) = (open.goal.sides, &self.world.store);
                let mut orders = [(left, right), (right, left)].into_iter();
                orders.find(|it| store.is_data(it.0) && !store.is_data(it.1))?
            }
            Step::Decide { ref instance, fact } => {
                let [test, value] = *self.instantiate(&open.goal, instance)?.facts.get(fact)?;
                (value, test)
            }
            _ => return None,
        };
        match *self.world.store.head(known) {
            Head::Constructor(id) => Some((stuck, Need::Constructor(id))),
            _ => None,
        }
    }

    fn congruence(&mut self, goal: &Goal) -> Option<Vec<Goal>> {
        let [mut left, mut right] = goal.sides.map(|it| self.world.store.node(it));
        match goal.sides.map(|it| self.world.monad_of(it)) {
            [Some(monad), None] => {
                right = (
                    left.0.clone(),
                    self.world.with_pure(monad, goal.sides[1]).into(),
                )
            }
            [None, Some(monad)] => {
                left = (
                    right.0.clone(),
                    self.world.with_pure(monad, goal.sides[0]).into(),
                )
            }
            _ => {}
        }
        if goal
            .sides
            .iter()
            .any(|&it| self.world.monad_of(it).is_some())
            && left.1[..2] == right.1[..2]
            && let Some(unit) = self.world.unit_from(left.1[0], left.1[1])
        {
            let sides = [left.1[2], right.1[2]].map(|next| self.world.store.apply(next, &[unit]));
            return Some(vec![goal.about(sides)]);
        }
        // What a total action yields is total, if nothing partial was done before it.
        if let ([Some(_), _] | [_, Some(_)], true) = (
            goal.sides.map(|it| self.world.monad_of(it)),
            goal.is_outcome,
        ) && left.1[..2] == right.1[..2]
            && self.world.is_total(left.1[1])
        {
            let value =
                goal.fresh_variables(&self.world.store, &[])(&mut self.world.store, Kind::Total);
            let sides = [left.1[2], right.1[2]].map(|next| self.world.store.apply(next, &[value]));
            return Some(vec![Goal {
                sides,
                ..goal.clone()
            }]);
        }
        // A fold only ever gives its step two arguments at once.
        if matches!(left.0, Head::Function(id) if self.world.is_fold(id))
            && let (Some(this), Some(that)) = (left.1.first(), right.1.first())
            && left.0 == right.0
            && this != that
        {
            let store = &mut self.world.store;
            let mut fresh = goal.fresh_variables(store, &[]);
            let variables = [(); 2].map(|()| fresh(store, Kind::Any));
            for (_, arguments) in [&mut left, &mut right] {
                let step = store.apply(arguments[0], &variables);
                *arguments = [&[step], &arguments[1..]].concat().into();
            }
        }
        let is_outcome = goal.is_outcome && self.world.store.is_data(goal.sides[0]);
        let pairs = left.1.iter().zip(right.1.iter()).filter(|(a, b)| a != b);
        (left.0 == right.0 && left.1.len() == right.1.len()).then(|| {
            pairs
                .map(|(&a, &b)| Goal {
                    is_outcome,
                    ..goal.about([a, b])
                })
                .collect()
        })
    }

    /// `seq` tells a failing function from one that fails when applied, so unless this is the
    /// result itself, both sides must be known not to fail.
    fn extensionality(&mut self, goal: &Goal) -> Option<Vec<Goal>> {
        let store = &self.world.store;
        let is_bare = |it: Term| {
            matches!(store.head(it), Head::Unknown(_) | Head::Method(_))
                && store.arguments(it).iter().all(|&it| {
                    matches!(store.head(it), Head::Instance(_))
                        || store.kind(it) == Some(Kind::Instance)
                })
        };
        let is_function = goal.sides.iter().any(|&it| store.is_partial(it));
        let is_library = goal.sides.map(is_bare);
        let is_function = is_function || (goal.is_outcome && self.has_function_sort(goal));
        let mut evaluator = Evaluator::new(self.world);
        if !is_function
            || !(goal.is_outcome
                || (0..2).all(|at| is_library[at] || evaluator.is_defined(goal.sides[at])))
        {
            return None;
        }
        let kind = if goal.is_outcome {
            Kind::Total
        } else {
            Kind::Any
        };
        let argument = goal.fresh_variables(&self.world.store, &[])(&mut self.world.store, kind);
        Some(vec![Goal {
            sides: goal.sides.map(|it| self.world.store.apply(it, &[argument])),
            ..goal.clone()
        }])
    }

    fn has_function_sort(&mut self, goal: &Goal) -> bool {
        let mut typing = Typing::of(self.world, &[goal.sides]);
        let sort = typing.sort(self.world, goal.sides[0]);
        !typing.has_clash && typing.is_function(sort)
    }

    /// Each thing that the subject can be.
    pub fn values(&mut self, goal: &Goal, subject: Term, need: Need) -> Option<Vec<Term>> {
        let is_total = self.world.is_total(subject);
        let store = &mut self.world.store;
        let mut fresh = goal.fresh_variables(store, &[subject]);
        let mut values = match need {
            Need::Value => vec![fresh(store, Kind::Defined)],
            Need::Number => vec![fresh(store, Kind::Total)],
            Need::Constructor(id) => {
                let family =
                    Some(store.constructors[id].family.clone()).filter(|it| !it.is_empty())?;
                let value = |id: usize| {
                    let kind = |&strict: &bool| {
                        if is_total {
                            Kind::Total
                        } else if strict {
                            Kind::Defined
                        } else {
                            Kind::Any
                        }
                    };
                    let kinds = Vec::from_iter(store.constructors[id].strict.iter().map(kind));
                    let fields = Vec::from_iter(kinds.into_iter().map(|kind| fresh(store, kind)));
                    store.make(Head::Constructor(id), &fields)
                };
                family.into_iter().map(value).collect()
            }
        };
        if !is_total && store.kind(subject) != Some(Kind::Defined) {
            // Two things that fail may do so differently, which a handler can see.
            if self.world.keeps_messages && goal.has_failed {
                return None;
            }
            values.push(store.atom(Head::Bottom));
        }
        Some(values)
    }

    fn split(&mut self, goal: &Goal, subject: Term, need: Need) -> Option<Vec<Goal>> {
        let (values, is_total) = (
            self.values(goal, subject, need)?,
            self.world.is_total(subject),
        );
        let case = |value: Term| {
            let mut goal = goal.clone();
            // First, since the older facts may be stuck on it.
            goal.facts.insert(0, [subject, value]);
            goal.has_failed |= *self.world.store.head(value) == Head::Bottom;
            // Equal numbers or strings can stand for each other anywhere.
            if let Some(operands) = self.world.as_identity_test(subject)
                && is_total
                && self.world.as_boolean(value) == Some(true)
                && let Some(at) = operands
                    .iter()
                    .rposition(|&it| self.world.store.kind(it).is_some())
                && !self
                    .world
                    .store
                    .parts(&[operands[1 - at]])
                    .contains(&operands[at])
            {
                goal.substitute(self.world, operands[at], operands[1 - at]);
            } else if self.world.store.kind(subject).is_some() {
                goal.substitute(self.world, subject, value);
            }
            goal
        };
        Some(values.into_iter().map(case).collect())
    }
}
