//! The rules that make an induction hypothesis, and that take instances of it and of lemmas.

use std::rc::Rc;

use crate::arithmetic;
use crate::goal::{Goal, State};
use crate::number::{Number, Operation};
use crate::rules::{Derivation, Rules};
use crate::sorts::Typing;
use crate::statement::Statement;
use crate::store::{Head, Kind, Term};

#[derive(Debug)]
pub(crate) struct Lemma {
    pub statement: Statement,
    pub derivation: Derivation,
}

/// An earlier goal, which may be assumed wherever its measure is smaller than it was there.
#[derive(Debug, Clone)]
pub(crate) struct Hypothesis {
    pub statement: Statement,
    pub measure: Measure,
    /// What each of its variables has since been found to be.
    pub current: Vec<(Term, Term)>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Measure {
    /// A variable, whose recursive fields are smaller than it is.
    Structure(Term),
    /// It may fall only while it is not negative.
    Number(Term, Number),
}

/// A lemma, or else the hypothesis, at some values.
#[derive(Debug, Clone)]
pub(crate) struct Instance {
    pub lemma: Option<Rc<Lemma>>,
    pub values: Vec<(Term, Term)>,
}

impl Rules<'_, '_> {
    pub fn induct(&mut self, goal: &Goal, measure: Measure) -> Option<Goal> {
        let (statement, store) = (goal.statement(), &mut self.world.store);
        let variables = store.free_variables(&statement.terms());
        let is_well_founded = match measure {
            Measure::Structure(subject) => match store.kind(subject)? {
                Kind::Total => true,
                // What holds of all finite approximations holds of their limit, provided that
                // they meet the facts too.
                Kind::Any => {
                    !self.world.keeps_messages
                        && statement.facts.iter().all(|it| store.is_literal(it[1]))
                }
                _ => false,
            },
            Measure::Number(_, Number::Float(_)) => false,
            Measure::Number(term, number) => {
                let is_bound = store
                    .free_variables(&[term])
                    .iter()
                    .all(|it| variables.contains(it));
                let typed = store.make(Head::Primitive(Operation::Add, number), &[term, term]);
                is_bound
                    && self.world.is_total(term)
                    && self.fits(goal, &Statement::new([typed; 2])) == Some(true)
            }
        };
        is_well_founded.then(|| Goal {
            hypothesis: Some(Hypothesis {
                statement,
                measure,
                current: variables.into_iter().map(|it| (it, it)).collect(),
            }),
            ..goal.about(goal.sides)
        })
    }

    /// What the instance would say, whether or not its facts hold.
    pub fn instantiate(&mut self, goal: &Goal, instance: &Instance) -> Option<Statement> {
        let statement = self.untyped(goal, instance)?;
        let is_the_goal = statement.sides.iter().all(|it| goal.sides.contains(it));
        let fits = self
            .fits(goal, &statement)
            .unwrap_or(is_the_goal || instance.lemma.is_none());
        fits.then_some(statement)
    }

    pub fn untyped(&mut self, goal: &Goal, instance: &Instance) -> Option<Statement> {
        for &(variable, value) in &instance.values {
            let is_allowed = match self.world.store.kind(variable)? {
                Kind::Any => true,
                Kind::Total | Kind::Defined => self.world.is_total(value),
                Kind::Instance => variable == value,
            };
            is_allowed.then_some(())?;
        }
        let general = match &instance.lemma {
            Some(lemma) => &lemma.statement,
            None => &goal.hypothesis.as_ref()?.statement,
        };
        Some(general.at(&mut self.world.store, &instance.values))
    }

    /// The instance's two sides, if they are equal wherever the goal's facts hold.
    pub fn equation(&mut self, goal: &Goal, instance: &Instance) -> Option<[Term; 2]> {
        let statement = self.instantiate(goal, instance)?;
        self.if_applicable(goal, instance, statement)
    }

    pub fn if_applicable(
        &mut self,
        goal: &Goal,
        instance: &Instance,
        statement: Statement,
    ) -> Option<[Term; 2]> {
        for &fact in &statement.facts {
            matches!(goal.about(fact).simplify(self.world)?, State::Closed).then_some(())?;
        }
        (instance.lemma.is_some() || self.is_smaller(goal, &instance.values)?)
            .then_some(statement.sides)
    }

    /// Whether the statement is well-typed whatever the goal's types are. Splitting a variable at
    /// the wrong type would prove anything. `None` if the goal's own types are beyond sorts.
    fn fits(&mut self, goal: &Goal, statement: &Statement) -> Option<bool> {
        let mut typing = Typing::of(self.world, &goal.statement().equations());
        if let Some(hypothesis) = &goal.hypothesis {
            let original = hypothesis
                .statement
                .at(&mut self.world.store, &hypothesis.current);
            typing.equate(self.world, &original.equations());
        }
        typing.fix();
        (!typing.has_clash)
            .then(|| typing.allows(|it| it.equate(self.world, &statement.equations())))
    }

    fn is_smaller(&mut self, goal: &Goal, values: &[(Term, Term)]) -> Option<bool> {
        let hypothesis = goal.hypothesis.as_ref()?;
        let (Measure::Structure(term) | Measure::Number(term, _)) = hypothesis.measure;
        let store = &mut self.world.store;
        let [new, old] =
            [values, &hypothesis.current].map(|it| store.substitute_variables(term, it));
        let Measure::Number(_, number) = hypothesis.measure else {
            // A type with no finite values is meant to hold infinite ones.
            let mut family = store.constructor(old)?.family.iter();
            let can_end = family.any(|&it| !store.constructors[it].recursive.contains(&true));
            let is_allowed = can_end || store.kind(term) == Some(Kind::Any);
            return Some(is_allowed && store.recursive_parts(old).contains(&new));
        };
        let below_zero = [old, store.atom(Head::Whole(0))];
        let mut claims = [([new, old], true), (below_zero, false)].into_iter();
        Some(claims.all(|(operands, value)| {
            let test = self
                .world
                .store
                .make(Head::Primitive(Operation::Less, number), &operands);
            match goal
                .about([test, self.world.boolean(value)])
                .simplify(self.world)
            {
                Some(State::Closed) => true,
                Some(State::Open(open)) => arithmetic::settles(self.world, self.solver, &open.goal),
                None => false,
            }
        }))
    }
}
