//! Finds where the hypothesis and the lemmas apply to a goal. Nothing here is trusted.

use crate::evaluate::{Evaluator, Memory};
use crate::goal::{Goal, Open, State};
use crate::induction::{Instance, Measure};
use crate::matching::{Source, complete, match_all, matches, usual_instances};
use crate::rules::Step;
use crate::search::{Known, Search};
use crate::statement::Statement;
use crate::store::{Store, Term};
use crate::world::World;

const FORMS_PER_SIDE: usize = 24;
const MOST_GROWTH: usize = 10;

pub(crate) enum Rewritten {
    Closed(Vec<Step>),
    /// The most promising first.
    Variants(Vec<Variant>),
}

pub(crate) struct Variant {
    pub path: Vec<Step>,
    /// It used the hypothesis, or is smaller.
    pub is_progress: bool,
}

/// One side of a goal, rewritten.
#[derive(Clone)]
struct Form {
    term: Term,
    /// In order.
    parts: Vec<Term>,
    path: Vec<Step>,
    uses_hypothesis: bool,
}

impl Form {
    fn new(store: &Store, term: Term, path: Vec<Step>, uses_hypothesis: bool) -> Self {
        let mut parts = store.parts(&[term]);
        parts.sort_unstable();
        Self {
            term,
            parts,
            path,
            uses_hypothesis,
        }
    }
}

impl Search<'_, '_, '_> {
    pub fn rewrite(&mut self, open: &Open) -> Rewritten {
        let sources = self.sources(&open.goal);
        if sources.is_empty() {
            return Rewritten::Variants(vec![]);
        }
        match self.variants(open, &sources) {
            Ok(variants) => Rewritten::Variants(variants),
            Err(path) => Rewritten::Closed(path),
        }
    }

    /// A step that adds a fact, and so loses nothing.
    pub fn recall(&mut self, goal: &Goal) -> Option<Step> {
        self.recall_identity(goal)
            .or_else(|| self.recall_test(goal))
    }

    /// Puts one value for another that a test has found equal to it.
    fn recall_identity(&mut self, goal: &Goal) -> Option<Step> {
        for Known { lemma, .. } in &self.known {
            let (Statement { sides, facts }, store) =
                (&lemma.statement, &mut self.rules.world.store);
            let ([pattern], [Some(_), Some(_)]) = (&facts[..], sides.map(|it| store.kind(it)))
            else {
                continue;
            };
            for fact in &goal.facts {
                let (store, mut values) = (&mut self.rules.world.store, vec![]);
                if match_all(store, pattern, fact, &mut values).is_none() {
                    continue;
                }
                let instance = Instance {
                    lemma: Some(lemma.clone()),
                    values,
                };
                if let Some(sides) = self.rules.equation(goal, &instance)
                    && let store = &mut self.rules.world.store
                    && let Some(from) = (0..2).find(|&it| {
                        let is_simple =
                            store.kind(sides[1 - it]).is_some() || store.is_data(sides[1 - it]);
                        is_simple
                            && store.kind(sides[it]).is_some()
                            && !store.parts(&[sides[1 - it]]).contains(&sides[it])
                    })
                {
                    return Some(Step::Recall { instance, from });
                }
            }
        }
        None
    }

    /// What the hypothesis says about a test on a part of its subject.
    fn recall_test(&mut self, goal: &Goal) -> Option<Step> {
        let hypothesis = goal.hypothesis.as_ref()?;
        let world = &mut *self.rules.world;
        let from = (0..2).find(|&at| {
            world
                .as_boolean(hypothesis.statement.sides[1 - at])
                .is_some()
        })?;
        let mut instances = usual_instances(&world.store, hypothesis).into_iter();
        let instance = instances.find(|instance| {
            self.rules.equation(goal, instance).is_some_and(|sides| {
                let test = goal.evaluator(self.rules.world).evaluate(sides[from]);
                test.is_some_and(|it| {
                    it.term != sides[1 - from] && !self.rules.world.store.is_case(it.term)
                })
            })
        })?;
        Some(Step::Recall { instance, from })
    }

    /// A fact that keeps the hypothesis from being used, and may yet hold.
    pub fn undecided(&mut self, goal: &Goal) -> Option<Step> {
        let hypothesis = goal
            .hypothesis
            .as_ref()
            .filter(|it| !it.statement.facts.is_empty())?;
        let source = self.sources(goal).swap_remove(0);
        let mut instances = Vec::from_iter(
            self.matches_in(goal, &source, &self.rules.world.store.parts(&goal.terms()))
                .into_iter()
                .map(|it| it.0),
        );
        instances.extend(usual_instances(&self.rules.world.store, hypothesis));
        instances.into_iter().find_map(|instance| {
            let store = &mut self.rules.world.store;
            if let Measure::Structure(subject) = hypothesis.measure {
                let [new, old] = [&instance.values, &hypothesis.current]
                    .map(|it| store.substitute_variables(subject, it));
                store.recursive_parts(old).contains(&new).then_some(())?;
            }
            let facts = hypothesis.statement.at(store, &instance.values).facts;
            let mut undecided = None;
            for (position, [test, value]) in facts.into_iter().enumerate() {
                let found = goal.evaluator(self.rules.world).evaluate(test)?.term;
                match self.rules.world.store.is_data(found) {
                    true => (found == value).then_some(())?,
                    false => drop(undecided.get_or_insert(position)),
                }
            }
            Some(Step::Decide {
                instance,
                fact: undecided?,
            })
        })
    }

    /// The hypothesis comes first.
    fn sources(&self, goal: &Goal) -> Vec<Source> {
        let hypothesis = goal.hypothesis.iter().map(|it| Source {
            lemma: None,
            statement: it.statement.clone(),
            is_redundant: false,
            directions: [true; 2],
        });
        let lemmas = self.known.iter().map(|it| Source {
            lemma: Some(it.lemma.clone()),
            statement: it.lemma.statement.clone(),
            is_redundant: it.is_redundant,
            directions: it.directions,
        });
        hypothesis.chain(lemmas).collect()
    }

    /// The error is a path that closes the goal.
    fn variants(&mut self, open: &Open, sources: &[Source]) -> Result<Vec<Variant>, Vec<Step>> {
        let goal = &open.goal;
        for source in sources {
            for step in self.closing_steps(goal, source) {
                self.follow(open, &[step])?;
            }
        }
        let memory = &mut goal.evaluator(self.rules.world).memory;
        let [lefts, rights] = [0, 1].map(|side| self.forms(goal, side, sources, memory));
        let mut pairs = vec![];
        for left in &lefts {
            for right in &rights {
                if left.term == right.term {
                    self.follow(open, &[&left.path[..], &right.path].concat())?;
                }
                // Parts that the sides share count once.
                let shared = left
                    .parts
                    .iter()
                    .filter(|it| right.parts.binary_search(it).is_ok());
                pairs.push((
                    left.parts.len() + right.parts.len() - shared.count(),
                    left,
                    right,
                ));
            }
        }
        let original_size = pairs.remove(0).0;
        pairs.sort_by_key(|&(size, left, right)| (size, left.path.len() + right.path.len()));
        let mut variants = vec![];
        for (uses, count) in [
            ([true, false], 1),
            ([false, true], 1),
            ([true, true], 1),
            ([false, false], 2),
        ] {
            let alike = pairs
                .iter()
                .filter(|it| [it.1.uses_hypothesis, it.2.uses_hypothesis] == uses);
            variants.extend(alike.take(count).map(|&(size, left, right)| {
                let variant = Variant {
                    path: [&left.path[..], &right.path].concat(),
                    is_progress: uses != [false; 2] || size < original_size,
                };
                (size, variant)
            }));
        }
        variants.sort_by_key(|(size, it)| (!it.is_progress, *size));
        let mut variants = Vec::from_iter(variants.into_iter().map(|it| it.1));
        variants.extend(self.informed(open, sources)?);
        Ok(variants)
    }

    /// What one side can be rewritten to, itself first. This takes short cuts, so the rules must
    /// still follow a path that is chosen.
    fn forms(
        &mut self,
        goal: &Goal,
        side: usize,
        sources: &[Source],
        memory: &mut Memory,
    ) -> Vec<Form> {
        let store = &self.rules.world.store;
        let largest = store.size_of(goal.sides[side]) * 3 / 2 + MOST_GROWTH;
        let (mut forms, mut next) = (vec![Form::new(store, goal.sides[side], vec![], false)], 0);
        while let Some(form) = forms.get(next).cloned() {
            next += 1;
            for source in sources.iter().filter(|it| !it.is_redundant) {
                let mut found = self.matches_in(goal, source, &form.parts);
                if let (None, Some(hypothesis), false) =
                    (&source.lemma, &goal.hypothesis, form.uses_hypothesis)
                {
                    let store = &self.rules.world.store;
                    let from = (0..2).filter(|&it| !store.is_data(source.statement.sides[it]));
                    let usual = usual_instances(store, hypothesis).into_iter();
                    found.extend(
                        usual.flat_map(|it| from.clone().map(move |from| (it.clone(), from))),
                    );
                }
                for (instance, from) in found {
                    if forms.len() == FORMS_PER_SIDE {
                        return forms;
                    }
                    if let Some(term) = self.rewritten(goal, &form, (&instance, from), memory)
                        && let store = &self.rules.world.store
                        && store.size_of(term) <= largest
                        && forms.iter().all(|it| it.term != term)
                    {
                        let path = [
                            &form.path[..],
                            &[Step::Rewrite {
                                instance,
                                from,
                                side,
                            }],
                        ]
                        .concat();
                        forms.push(Form::new(
                            store,
                            term,
                            path,
                            form.uses_hypothesis || source.lemma.is_none(),
                        ));
                    }
                }
            }
        }
        forms
    }

    fn rewritten(
        &mut self,
        goal: &Goal,
        form: &Form,
        (instance, from): (&Instance, usize),
        memory: &mut Memory,
    ) -> Option<Term> {
        let mut normal = |world: &mut World, term| {
            let mut evaluator = Evaluator::new(world);
            std::mem::swap(&mut evaluator.memory, memory);
            let normal = evaluator.deeply(term);
            *memory = evaluator.memory;
            Some(normal?.term)
        };
        let statement = self.rules.untyped(goal, instance)?;
        let is_part = |it: &Term| form.parts.binary_search(it).is_ok();
        let old = Some(statement.sides[from]).filter(is_part);
        let old =
            old.or_else(|| normal(self.rules.world, statement.sides[from]).filter(is_part))?;
        let new = self.rules.if_applicable(goal, instance, statement)?[1 - from];
        let term = self.rules.world.store.replace(form.term, old, new);
        normal(self.rules.world, term)
    }

    /// The goal with a fact made simpler.
    fn informed(&mut self, open: &Open, sources: &[Source]) -> Result<Option<Variant>, Vec<Step>> {
        let (tests, mut best) = (Vec::from_iter(open.goal.facts.iter().map(|it| it[0])), None);
        let tests = self.rules.world.store.parts(&tests);
        for source in sources {
            for (instance, from) in self.matches_in(&open.goal, source, &tests) {
                let store = &mut self.rules.world.store;
                let sizes = source
                    .statement
                    .at(store, &instance.values)
                    .sides
                    .map(|it| store.size_of(it));
                let step = Step::Recall { instance, from };
                if let Some(new) = self.follow(open, std::slice::from_ref(&step))?
                    && (sizes[1 - from] < sizes[from] || source.lemma.is_none())
                    && new.goal.facts != open.goal.facts
                {
                    best.get_or_insert(Variant {
                        path: vec![step],
                        is_progress: true,
                    });
                }
            }
        }
        Ok(best)
    }

    /// The error is as much of the path as closes the goal.
    pub fn follow(&mut self, open: &Open, path: &[Step]) -> Result<Option<Open>, Vec<Step>> {
        let mut open = open.clone();
        for (taken, step) in path.iter().enumerate() {
            let goal = self
                .rules
                .apply(&open, step.clone())
                .and_then(|mut it| it.pop());
            match goal.and_then(|it| it.simplify(self.rules.world)) {
                Some(State::Closed) => return Err(path[..=taken].to_vec()),
                Some(State::Open(next)) => open = next,
                None => return Ok(None),
            }
        }
        Ok(Some(open))
    }

    /// Where the whole goal is an instance.
    fn closing_steps(&mut self, goal: &Goal, source: &Source) -> Vec<Step> {
        let step = |from: usize| {
            let (store, mut values) = (&mut self.rules.world.store, vec![]);
            let patterns = [from, 1 - from].map(|it| source.statement.sides[it]);
            match_all(store, &patterns, &goal.sides, &mut values)?;
            let instance = complete(store, goal, source, values)?;
            Some(Step::Rewrite {
                instance,
                from,
                side: 0,
            })
        };
        (0..2).filter_map(step).collect()
    }

    /// Each with the side of it that is among the parts.
    fn matches_in(
        &mut self,
        goal: &Goal,
        source: &Source,
        parts: &[Term],
    ) -> Vec<(Instance, usize)> {
        let (store, mut found) = (&mut self.rules.world.store, vec![]);
        for (from, &pattern) in source.statement.sides.iter().enumerate() {
            if !source.directions[from] || store.kind(pattern).is_some() || store.is_data(pattern) {
                continue;
            }
            for &part in parts {
                let mut values = vec![];
                if matches(store, pattern, part, &mut values).is_some() {
                    found.extend(complete(store, goal, source, values).map(|it| (it, from)));
                }
            }
        }
        found
    }
}
