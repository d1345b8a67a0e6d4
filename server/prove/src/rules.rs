//! The rules of proof, and the checker that replays a proof by them. The search is not trusted:
//! a step says only what to do, and the goals that follow from it are worked out here.

use crate::arithmetic;
use crate::evaluate::{Evaluator, Frozen, Need};
use crate::goal::{Goal, Hypothesis, Open, State};
use crate::solver::Solver;
use crate::store::{Body, Head, Kind, Store, Term};
use crate::world::World;

/// Steps refer to places in the goal, so that they mean the same whatever fresh variables are made.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Step {
    /// The heads are the same, and so are the arguments.
    Congruence,
    /// Both sides are functions, and agree on any argument.
    Apply,
    /// Considers each thing that a blocker can be.
    Split(Place),
    /// As `Split`, for a total variable, and assumes the goal for its parts.
    Induct { place: Place, keeps_facts: bool },
    /// Splits the side that is stuck by the other side's constructor.
    Expand,
    /// Shows two parts of the goal equal, and then writes the first for the second.
    Merge(usize, usize),
    /// One side is a call with a constant argument. Proves that any other value there would be
    /// joined to the other side by `operator`, and that the constant leaves it as it is.
    Accumulate {
        side: usize,
        argument: usize,
        operator: Term,
        comes_first: bool,
    },
    /// Rewrites the `part`th part of one side by an induction hypothesis, from side `from` of it.
    Rewrite {
        hypothesis: usize,
        from: usize,
        side: usize,
        part: usize,
    },
    /// Shows that a fact about a test is false, from the other facts or from none.
    Contradict { fact: usize, keeps_facts: bool },
    /// Makes a fact of an induction hypothesis about a test, at this field of its subject.
    Recall { hypothesis: usize, field: usize },
    /// Proves that a constructor can move out of this argument of a binary call, or that a constant
    /// there leaves the other argument as it is; and then uses that.
    Shift { part: usize, argument: usize },
    /// Puts a variable for the `part`th part of the goal.
    Generalise { part: usize },
    /// Two recursive calls agree if their bodies do whenever the calls in them do. This many of
    /// the last arguments may vary.
    Fixpoint { varying: usize },
    /// The results are containers with the same content: as listed, or at any one key.
    Contents { by_key: bool },
    /// Left to the solver.
    Arithmetic,
}

/// A list of [`Open::blockers`], and a position in it.
pub(crate) type Place = (usize, usize);

/// `None` where simplifying closes the goal.
#[derive(Debug, Clone)]
pub(crate) struct Derivation(pub Option<(Step, Vec<Derivation>)>);

pub(crate) struct Rules<'w, 'a> {
    pub world: &'w mut World<'a>,
    pub solver: &'w mut Solver,
}

impl Rules<'_, '_> {
    /// Calls `passed` with each goal that needed a step.
    pub fn check(
        &mut self,
        goal: Goal,
        derivation: &Derivation,
        passed: &mut impl FnMut(&World, Step, &Open, &[Goal]),
    ) -> bool {
        match (goal.simplify(self.world), &derivation.0) {
            (Some(State::Closed), _) => true,
            (Some(State::Open(open)), Some((step, below))) => {
                self.apply(&open, *step).is_some_and(|goals| {
                    passed(self.world, *step, &open, &goals);
                    goals.len() == below.len()
                        && goals
                            .into_iter()
                            .zip(below)
                            .all(|(goal, it)| self.check(goal, it, passed))
                })
            }
            _ => false,
        }
    }

    /// The goals that together imply this one; `None` if the step does not apply.
    pub fn apply(&mut self, open: &Open, step: Step) -> Option<Vec<Goal>> {
        let goal = &open.goal;
        let blocker = |(list, position): Place| open.blockers.get(list)?.get(position).copied();
        match step {
            Step::Congruence => self.congruence(goal),
            Step::Apply => self.extensionality(goal),
            Step::Split(place) => self.split(goal, blocker(place)?.term, blocker(place)?.need),
            Step::Induct { place, keeps_facts } => {
                let (subject, need) = (blocker(place)?.term, blocker(place)?.need);
                // A stand-in is not universally quantified, so no hypothesis may generalise over it.
                if self.world.store.kind(subject) != Some(Kind::Total) || !goal.frozen.is_empty() {
                    return None;
                }
                let mut goal = goal.about(goal.sides);
                goal.facts.retain(|_| keeps_facts);
                let variables = self
                    .world
                    .store
                    .free_variables(&[&goal.terms()[..], &[subject]].concat());
                let current = variables.into_iter().map(|it| (it, it)).collect();
                goal.hypotheses.push(Hypothesis {
                    sides: goal.sides,
                    facts: goal.facts.clone(),
                    subject,
                    current,
                });
                self.split(&goal, subject, need)
            }
            Step::Expand => [goal.sides, [goal.sides[1], goal.sides[0]]]
                .into_iter()
                .find_map(|[known, stuck]| {
                    let Head::Constructor(id) = *self.world.store.head(known) else {
                        return None;
                    };
                    let applies =
                        self.world.store.is_data(known) && !self.world.store.is_data(stuck);
                    applies.then(|| self.split(goal, stuck, Need::Constructor(id)))?
                }),
            Step::Merge(left, right) => {
                let parts = self.world.store.parts(&goal.terms());
                let [left, right] = [*parts.get(left)?, *parts.get(right)?];
                Some(vec![
                    goal.about([left, right]),
                    goal.replaced(self.world, right, left),
                ])
            }
            Step::Rewrite {
                hypothesis,
                from,
                side,
                part,
            } => {
                let target = *self
                    .world
                    .store
                    .parts(&[*goal.sides.get(side)?])
                    .get(part)?;
                let result = self.instance(goal, goal.hypotheses.get(hypothesis)?, from, target)?;
                let mut rewritten = goal.clone();
                rewritten.sides[side] = self.world.store.replace(goal.sides[side], target, result);
                Some(vec![rewritten])
            }
            Step::Accumulate {
                side,
                argument,
                operator,
                comes_first,
            } => {
                let (head, arguments) = self.world.store.node(*goal.sides.get(side)?);
                let constant = arguments
                    .get(argument)
                    .copied()
                    .filter(|&it| self.world.is_total(it))?;
                let (store, other) = (&mut self.world.store, goal.sides[1 - side]);
                let (variable, mut general) = (store.fresh(Kind::Total, "acc"), arguments.to_vec());
                general[argument] = variable;
                let [joined, unchanged] = [variable, constant].map(|it| {
                    store.apply(
                        operator,
                        &if comes_first {
                            [it, other]
                        } else {
                            [other, it]
                        },
                    )
                });
                let lemma = Goal {
                    hypotheses: vec![],
                    ..goal.about([store.make(head, &general), joined])
                };
                Some(vec![lemma, goal.about([unchanged, other])])
            }
            Step::Contradict { fact, keeps_facts } => {
                let [test, value] = *goal.facts.get(fact)?;
                let opposite = !self.world.as_boolean(value)?;
                let mut contrary = Goal {
                    hypotheses: vec![],
                    ..goal.about([test, self.world.boolean(opposite)])
                };
                contrary.facts.remove(fact);
                contrary.facts.retain(|_| keeps_facts);
                Some(vec![contrary])
            }
            Step::Recall { hypothesis, field } => {
                let hypothesis = goal.hypotheses.get(hypothesis)?;
                let from =
                    (0..2).find(|&at| self.world.as_boolean(hypothesis.sides[1 - at]).is_some())?;
                let mut values = hypothesis.current.clone();
                let subject = values.iter_mut().find(|it| it.0 == hypothesis.subject)?;
                subject.1 = *self.world.store.arguments(subject.1).get(field)?;
                let test = self
                    .world
                    .store
                    .substitute_variables(hypothesis.sides[from], &values);
                let mut informed = goal.clone();
                informed
                    .facts
                    .push([test, self.instance(goal, hypothesis, from, test)?]);
                Some(vec![informed])
            }
            Step::Shift { part, argument } => self.shift(goal, part, argument),
            Step::Generalise { part } => {
                let target = *self.world.store.parts(&goal.terms()).get(part)?;
                let kind = if self.world.is_total(target) {
                    Kind::Total
                } else {
                    Kind::Any
                };
                let variable = self.world.store.fresh(kind, "v");
                let general = Goal {
                    hypotheses: vec![],
                    ..goal.replaced(self.world, target, variable)
                };
                Some(vec![general])
            }
            Step::Fixpoint { varying } => self.fixpoint(goal, varying),
            Step::Contents { by_key } => Some(vec![self.world.contents(goal, by_key)?]),
            Step::Arithmetic => arithmetic::settles(self.world, self.solver, goal).then(Vec::new),
        }
    }

    fn shift(&mut self, goal: &Goal, part: usize, argument: usize) -> Option<Vec<Goal>> {
        let call = self
            .world
            .store
            .parts(&goal.sides)
            .get(part)
            .copied()
            .filter(|&it| self.world.is_total(it))?;
        let store = &mut self.world.store;
        let (function, arguments) = store.node(call);
        let (other, built) = (*arguments.get(1 - argument)?, *arguments.get(argument)?);
        let (head @ Head::Constructor(id), fields) = store.node(built) else {
            return None;
        };
        let inner = store.constructors[id].recursive.iter().position(|&it| it);
        let general = Vec::from_iter((0..=fields.len()).map(|_| store.fresh(Kind::Total, "x")));
        let mut equation = |other: Term, fields: &[Term]| {
            let call = |store: &mut Store, it| {
                store.make(
                    function.clone(),
                    &if argument == 0 {
                        [it, other]
                    } else {
                        [other, it]
                    },
                )
            };
            let built = store.make(head.clone(), fields);
            let mut moved = fields.to_vec();
            let Some(at) = inner else {
                return Some([call(store, built), other]);
            };
            moved[at] = call(store, *fields.get(at)?);
            Some([call(store, built), store.make(head.clone(), &moved)])
        };
        let (lemma, [_, result]) = (
            equation(general[0], &general[1..])?,
            equation(other, &fields)?,
        );
        let lemma = Goal {
            facts: vec![],
            hypotheses: vec![],
            ..goal.about(lemma)
        };
        (arguments.len() == 2).then(|| vec![lemma, goal.replaced(self.world, call, result)])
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
        // What a total action yields is total, if nothing partial was done before it.
        if let ([Some(_), _] | [_, Some(_)], true) = (
            goal.sides.map(|it| self.world.monad_of(it)),
            goal.is_outcome,
        ) && left.1[..2] == right.1[..2]
            && self.world.is_total(left.1[1])
        {
            let value = self.world.store.fresh(Kind::Total, "x");
            let sides = [left.1[2], right.1[2]].map(|next| self.world.store.apply(next, &[value]));
            return Some(vec![Goal {
                sides,
                ..goal.clone()
            }]);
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
        let mut evaluator = Evaluator::new(self.world, &[]);
        if !is_function
            || !(goal.is_outcome
                || (0..2).all(|at| is_library[at] || evaluator.is_defined(goal.sides[at])))
        {
            return None;
        }
        let argument = self.world.store.fresh(
            if goal.is_outcome {
                Kind::Total
            } else {
                Kind::Any
            },
            "x",
        );
        Some(vec![Goal {
            sides: goal.sides.map(|it| self.world.store.apply(it, &[argument])),
            ..goal.clone()
        }])
    }

    fn split(&mut self, goal: &Goal, subject: Term, need: Need) -> Option<Vec<Goal>> {
        let is_total = self.world.is_total(subject);
        let store = &mut self.world.store;
        let mut values = match need {
            Need::Value => vec![store.fresh(Kind::Defined, "v")],
            Need::Number => vec![store.fresh(Kind::Total, "n")],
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
                    let fields =
                        Vec::from_iter(kinds.into_iter().map(|kind| store.fresh(kind, "y")));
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

    /// What a hypothesis says that `target` equals.
    pub fn instance(
        &mut self,
        goal: &Goal,
        hypothesis: &Hypothesis,
        from: usize,
        target: Term,
    ) -> Option<Term> {
        let pattern = *hypothesis.sides.get(from)?;
        let mut values = vec![];
        self.matches(pattern, target, &mut values)?;
        let current = hypothesis
            .current
            .iter()
            .filter(|it| !values.iter().any(|bound: &(Term, Term)| bound.0 == it.0));
        let values = [values.clone(), current.copied().collect()].concat();
        let value_of = |among: &[(Term, Term)]| {
            among
                .iter()
                .find(|it| it.0 == hypothesis.subject)
                .map(|it| it.1)
        };
        if !self.is_smaller(value_of(&values)?, value_of(&hypothesis.current)?) {
            return None;
        }
        for &(variable, value) in &values {
            let fits = match self.world.store.kind(variable)? {
                Kind::Any => true,
                Kind::Total | Kind::Defined => self.world.is_total(value),
                Kind::Instance => variable == value,
            };
            fits.then_some(())?;
        }
        for fact in &hypothesis.facts {
            let sides = fact.map(|it| self.world.store.substitute_variables(it, &values));
            matches!(goal.about(sides).simplify(self.world)?, State::Closed).then_some(())?;
        }
        Some(
            self.world
                .store
                .substitute_variables(hypothesis.sides[1 - from], &values),
        )
    }

    /// A hypothesis says nothing of a part that has another type.
    fn is_smaller(&self, part: Term, whole: Term) -> bool {
        let store = &self.world.store;
        let Head::Constructor(id) = *store.head(whole) else {
            return false;
        };
        let mut fields = store
            .arguments(whole)
            .iter()
            .zip(&store.constructors[id].recursive);
        fields.any(|(&field, &is_recursive)| {
            is_recursive && (field == part || self.is_smaller(part, field))
        })
    }

    fn matches(
        &mut self,
        pattern: Term,
        target: Term,
        values: &mut Vec<(Term, Term)>,
    ) -> Option<()> {
        let ((wanted, patterns), (found, arguments)) = (
            self.world.store.node(pattern),
            self.world.store.node(target),
        );
        let (prefix, rest) = arguments.split_at(arguments.len().checked_sub(patterns.len())?);
        if let Head::Variable(_) = wanted {
            let (variable, value) = (
                self.world.store.atom(wanted),
                self.world.store.make(found, prefix),
            );
            match values.iter().find(|it| it.0 == variable) {
                Some(earlier) => (earlier.1 == value).then_some(())?,
                None => values.push((variable, value)),
            }
        } else if wanted != found || !prefix.is_empty() {
            return None;
        }
        patterns
            .iter()
            .zip(rest)
            .try_for_each(|(&pattern, &target)| self.matches(pattern, target, values))
    }

    /// Scott induction on both definitions at once. It holds for partial and infinite values too.
    fn fixpoint(&mut self, goal: &Goal, varying: usize) -> Option<Vec<Goal>> {
        let stand_in = self.world.store.fresh(Kind::Any, "rest");
        let variables =
            Vec::from_iter((0..varying).map(|_| self.world.store.fresh(Kind::Any, "x")));
        let (mut step, mut actual) = (goal.about(goal.sides), vec![]);
        for side in 0..2 {
            let (Head::Function(function, outer), arguments) =
                self.world.store.node(goal.sides[side])
            else {
                return None;
            };
            let (fixed, rest) = arguments.split_at(arguments.len().checked_sub(varying)?);
            let definition = self.world.store.functions[function].clone();
            let Body::Term(body) = definition.body else {
                return None;
            };
            let inherited =
                Vec::from_iter(goal.frozen.iter().filter(|it| it.epoch == outer).cloned());
            if inherited.iter().any(|it| it.function == function) {
                return None;
            }
            let epoch = 1 + step.frozen.iter().map(|it| it.epoch).max().unwrap_or(0);
            step.frozen
                .extend(inherited.into_iter().map(|it| Frozen { epoch, ..it }));
            step.frozen.push(Frozen {
                function,
                epoch,
                fixed: fixed.to_vec(),
                stand_in,
            });
            let values = [fixed, &variables].concat();
            let (own, extra) = values.split_at_checked(definition.arity)?;
            let body = Evaluator::new(self.world, &step.frozen).instantiate(body, own, epoch);
            step.sides[side] = self.world.store.apply(body, extra);
            actual.push(rest.to_vec());
        }
        let pairs = actual[0]
            .iter()
            .zip(&actual[1])
            .map(|(&a, &b)| goal.about([a, b]));
        Some(pairs.chain([step]).collect())
    }
}
