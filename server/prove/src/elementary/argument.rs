//! From a derivation to the case splits and uses of lemmas that it amounts to. The evaluation
//! between them, and the arithmetic, are left to the checker.

use std::rc::Rc;
use std::time::Duration;

use super::descent::Descent;
use super::export::Exporter;
use super::names::Scope;
use super::theory::{Alternative, Attempt, Expr, Inexpressible, Proposition};
use crate::goal::{Goal, Open, State};
use crate::induction::{Instance, Lemma, Measure};
use crate::rules::{Derivation, Rules, Step};
use crate::solver::Solver;
use crate::store::{Head, Term};

/// For the solver, whose questions were all answered once.
pub(super) const TIME_TO_REPLAY: Duration = Duration::from_secs(10);

/// A lemma as it is called.
#[derive(Clone)]
struct Callable {
    name: String,
    variables: Vec<Term>,
}

struct Arguer<'e, 'w, 'a> {
    exporter: &'e mut Exporter<'w, 'a>,
    solver: &'e mut Solver,
    known: Vec<(Rc<Lemma>, Callable)>,
    lemmas: Vec<(Proposition, Expr)>,
    /// The lemma that is being argued, which is its own induction hypothesis.
    current: Option<Callable>,
    count: usize,
}

pub(super) fn of(
    exporter: &mut Exporter,
    solver: &mut Solver,
    goal: &Goal,
    derivation: &Derivation,
    scope: Scope,
) -> Result<Attempt, Inexpressible> {
    let mut arguer = Arguer {
        exporter,
        solver,
        known: vec![],
        lemmas: vec![],
        current: None,
        count: 0,
    };
    arguer.exporter.namer = scope.namer();
    let proof = arguer.argue(goal.clone(), derivation, &scope)?;
    Ok(Attempt::Proved {
        helpers: arguer.exporter.definitions()?,
        lemmas: arguer.lemmas,
        proof,
    })
}

impl Arguer<'_, '_, '_> {
    fn argue(
        &mut self,
        goal: Goal,
        derivation: &Derivation,
        scope: &Scope,
    ) -> Result<Expr, Inexpressible> {
        let state = goal.simplify(self.exporter.world);
        let (State::Open(open), Some((step, below))) = (
            state.ok_or(Inexpressible::TooLarge)?,
            derivation.0.as_deref(),
        ) else {
            return Ok(Expr::Evident(vec![]));
        };
        if let Step::Arithmetic = step {
            let mut lengths = self.exporter.world.store.parts(&open.goal.terms());
            lengths.retain(|&it| self.exporter.world.is_length(it));
            return Ok(Expr::Evident(self.exporter.exprs(&lengths, scope)?));
        }
        let (world, solver) = (&mut *self.exporter.world, &mut *self.solver);
        let rules = &mut Rules { world, solver };
        let split = rules.subject(&open, step);
        let goals = (rules.apply(&open, step.clone())).ok_or(Inexpressible::TooLarge)?;
        if let Some((subject, need)) = split {
            let values = rules.values(&open.goal, subject, need).unwrap_or_default();
            return self.cases(subject, values.into_iter().zip(goals).zip(below), scope);
        }
        let used = step.instance().map(|it| self.using(it, &open, scope));
        let mut proof = Expr::Evident(Vec::from_iter(used.transpose()?));
        let splitting = below.iter().filter(|it| splits(it)).count();
        for (goal, derivation) in goals.into_iter().zip(below) {
            // Otherwise each case of one part would have to repeat the cases of the next.
            let next = if splitting > 1 && splits(derivation) && !is_inductive(derivation) {
                let lemma = Some(Rc::new(Lemma {
                    statement: goal.statement(),
                    derivation: derivation.clone(),
                }));
                let values = vec![];
                Expr::Evident(vec![self.using(
                    &Instance { lemma, values },
                    &open,
                    scope,
                )?])
            } else {
                self.argue(goal, derivation, scope)?
            };
            self.append(&mut proof, &next)?;
        }
        Ok(proof)
    }

    fn cases<'d>(
        &mut self,
        subject: Term,
        cases: impl Iterator<Item = ((Term, Goal), &'d Derivation)>,
        scope: &Scope,
    ) -> Result<Expr, Inexpressible> {
        let (subject, mut alternatives) = (self.exporter.expr(subject, scope)?, vec![]);
        for ((value, goal), derivation) in cases {
            let mut scope = scope.clone();
            let (Head::Constructor(id), fields) = self.exporter.world.store.node(value) else {
                scope.alias(value, subject);
                return self.argue(goal, derivation, &scope);
            };
            let pattern = self.exporter.pattern(id, &fields, &mut scope)?;
            let body = self.argue(goal, derivation, &scope)?;
            alternatives.push(Alternative { pattern, body });
        }
        Ok(Expr::Case(subject.into(), alternatives))
    }

    /// Goes on with `next` wherever the proof ends.
    fn append(&mut self, proof: &mut Expr, next: &Expr) -> Result<(), Inexpressible> {
        let Expr::Case(_, alternatives) = proof else {
            *proof = after(proof, next);
            return self.exporter.spend(1);
        };
        (alternatives.iter_mut()).try_for_each(|it| self.append(&mut it.body, next))
    }

    fn using(
        &mut self,
        instance: &Instance,
        open: &Open,
        scope: &Scope,
    ) -> Result<Expr, Inexpressible> {
        let callable = match &instance.lemma {
            Some(lemma) => Some(self.lemma(lemma)?),
            None => self
                .current
                .clone()
                .filter(|_| open.goal.hypothesis.is_some()),
        };
        let Callable { name, variables } = callable.ok_or(Inexpressible::Types)?;
        let store = &mut self.exporter.world.store;
        let value = |it| store.substitute_variables(it, &instance.values);
        let values = Vec::from_iter(variables.into_iter().map(value));
        Ok(Expr::Call(name, self.exporter.exprs(&values, scope)?))
    }

    fn lemma(&mut self, lemma: &Rc<Lemma>) -> Result<Callable, Inexpressible> {
        if let Some(known) = self.known.iter().find(|it| Rc::ptr_eq(&it.0, lemma)) {
            return Ok(known.1.clone());
        }
        self.count += 1;
        let (name, namer) = (format!("lemma{}", self.count), self.exporter.namer.clone());
        let (mut proposition, scope) = self.exporter.proposition(&name, &lemma.statement)?;
        let (goal, variables) = (
            lemma.statement.goal(&self.exporter.world.store),
            scope.variables(),
        );
        let callable = Callable { name, variables };
        let outer = (self.current.replace(callable.clone()), namer);
        let mut proof = self.argue(goal, &lemma.derivation, &scope)?;
        match lemma.derivation.0.as_deref() {
            Some(&(Step::Induct(Measure::Number(term, _)), _)) => {
                proposition.metric = Some(self.exporter.expr(term, &scope)?);
            }
            Some(&(Step::Induct(Measure::Structure(subject)), _)) => {
                let position = callable.variables.iter().position(|&it| it == subject);
                let position = position.ok_or(Inexpressible::Types)?;
                let descent = Descent {
                    lemma: &callable.name,
                    subject: &proposition.parameters[position].0,
                    position,
                };
                descent.show_in(&mut proof, &mut vec![]);
            }
            _ => {}
        }
        self.lemmas.push((proposition, proof));
        (self.current, self.exporter.namer) = outer;
        self.known.push((lemma.clone(), callable.clone()));
        Ok(callable)
    }
}

/// `next`, with what the finished proof `first` uses put before what each of its ends does.
fn after(first: &Expr, next: &Expr) -> Expr {
    match (first, next) {
        (_, Expr::Case(subject, alternatives)) => {
            let alternatives = alternatives.iter().map(|it| Alternative {
                pattern: it.pattern.clone(),
                body: after(first, &it.body),
            });
            Expr::Case(subject.clone(), alternatives.collect())
        }
        (Expr::Evident(earlier), Expr::Evident(later)) => {
            let later = later.iter().filter(|it| !earlier.contains(it));
            Expr::Evident(earlier.iter().chain(later).cloned().collect())
        }
        _ => unreachable!("a proof has only cases and ends"),
    }
}

fn has_step(derivation: &Derivation, holds: fn(&Step) -> bool) -> bool {
    (derivation.0.as_deref())
        .is_some_and(|(step, below)| holds(step) || below.iter().any(|it| has_step(it, holds)))
}

fn splits(derivation: &Derivation) -> bool {
    has_step(derivation, |it| {
        matches!(it, Step::Split(_) | Step::Expand | Step::Decide { .. })
    })
}

fn is_inductive(derivation: &Derivation) -> bool {
    has_step(derivation, |it| {
        it.instance().is_some_and(|it| it.lemma.is_none())
    })
}
