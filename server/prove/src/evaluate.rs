//! Lazy evaluation of terms with variables, as far as it can go. Every step keeps the meaning.

use std::rc::Rc;

use rustc_hash::{FxHashMap as HashMap, FxHashSet as HashSet};
use samewise_term::Name;

use crate::interner::{Few, joined};
use crate::store::{Body, ConstructorId, FunctionId, Head, Kind, SUPERCLASS, Store, Term};
use crate::world::World;

const MOST_STEPS: usize = 30_000;
/// An argument may never be needed, and may have no normal form.
const MOST_STEPS_PER_ARGUMENT: usize = 1500;
const DEEPEST_NESTING: usize = 2000;
const DEEPEST_ARGUMENT: usize = 30;

#[derive(Debug, Clone)]
pub(crate) struct Evaluated {
    pub term: Term,
    /// What must be known for it to go further, outermost first.
    pub blockers: Rc<[Blocker]>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Blocker {
    pub term: Term,
    pub need: Need,
    /// It holds up a recursive call, so that knowing it may only lead to another like it.
    pub in_recursion: bool,
    /// Nothing holds it up in turn.
    pub is_innermost: bool,
}

impl Blocker {
    /// Whether it has a recursive type, so that its parts can be split in turn.
    pub fn is_endless(&self, store: &Store) -> bool {
        matches!(self.need, Need::Constructor(id) if store.is_recursive_type(id))
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Need {
    /// Which constructor it has, among this one's family.
    Constructor(ConstructorId),
    /// Whether it fails.
    Value,
    /// Whether it fails; it is a number, and so total if it does not.
    Number,
}

/// What an evaluator has been told, and has found from that.
#[derive(Default)]
pub(crate) struct Memory {
    facts: HashMap<Term, Term>,
    evaluated: HashMap<Term, Evaluated>,
    /// Each with whether it was cut short.
    normal: HashMap<Term, (Term, bool)>,
}

/// `None` throughout means that the steps ran out.
pub(crate) struct Evaluator<'w, 'a> {
    pub world: &'w mut World<'a>,
    pub memory: Memory,
    steps_left: usize,
    nesting_left: usize,
    depth: usize,
    met_endless: bool,
}

impl<'w, 'a> Evaluator<'w, 'a> {
    pub fn new(world: &'w mut World<'a>) -> Self {
        Self {
            world,
            memory: Memory::default(),
            steps_left: MOST_STEPS,
            nesting_left: DEEPEST_NESTING,
            depth: 0,
            met_endless: false,
        }
    }

    pub fn assume(&mut self, stuck: Term, value: Term) {
        self.memory.facts.insert(stuck, value);
        self.memory.evaluated.clear();
        self.memory.normal.clear();
    }

    /// As [`Self::evaluate`], with the fields of a value evaluated too.
    pub fn deeply(&mut self, term: Term) -> Option<Evaluated> {
        let evaluated = self.evaluate(term)?;
        let (head, arguments) = self.world.store.node(evaluated.term);
        let is_value = matches!(head, Head::Constructor(_) | Head::Instance(_))
            || self.world.store.is_partial(evaluated.term);
        Some(if is_value {
            Evaluated {
                term: self.normalised(head, &arguments),
                ..evaluated
            }
        } else {
            evaluated
        })
    }

    fn normalised(&mut self, head: Head, arguments: &[Term]) -> Term {
        let arguments = Few::from_iter(arguments.iter().map(|&it| self.argument(it)));
        self.world.store.make(head, &arguments)
    }

    /// In normal form, except that a call which unfolds without end stays as it is.
    pub fn argument(&mut self, term: Term) -> Term {
        let known = self.memory.normal.get(&term).copied();
        if let Some((normal, is_endless)) =
            known.or((self.depth >= DEEPEST_ARGUMENT).then_some((term, true)))
        {
            self.met_endless |= is_endless;
            return normal;
        }
        // Set first, for a value that contains itself.
        self.memory.normal.insert(term, (term, true));
        let (held_back, had_met) = (
            self.steps_left.saturating_sub(MOST_STEPS_PER_ARGUMENT),
            std::mem::take(&mut self.met_endless),
        );
        (self.steps_left, self.depth) = (self.steps_left - held_back, self.depth + 1);
        let normal = self.deeply(term).map_or(term, |it| it.term);
        (self.steps_left, self.depth) = (self.steps_left + held_back, self.depth - 1);
        let store = &mut self.world.store;
        let is_endless = self.met_endless && store.is_data(normal);
        let stays = matches!(store.head(normal), Head::Dictionary(_))
            || (is_endless && store.is_recursive_call(term));
        let normal = if stays { term } else { normal };
        self.met_endless = had_met || is_endless;
        self.memory.normal.insert(term, (normal, is_endless));
        normal
    }

    /// To a value, or to a stuck term whose arguments are in normal form.
    pub fn evaluate(&mut self, term: Term) -> Option<Evaluated> {
        if let Some(known) = self.memory.evaluated.get(&term) {
            return Some(known.clone());
        }
        self.steps_left = self
            .steps_left
            .checked_sub(1)
            .filter(|_| !self.world.should_stop())?;
        self.nesting_left = self.nesting_left.checked_sub(1)?;
        let result = self.step(term);
        self.nesting_left += 1;
        self.memory.evaluated.insert(term, result.clone()?);
        result
    }

    fn step(&mut self, term: Term) -> Option<Evaluated> {
        let (head, arguments) = self.world.store.node(term);
        Some(match head {
            _ if self.world.store.is_partial(term) => Evaluated {
                term,
                blockers: [].into(),
            },
            Head::Function(id) => self.function(id, &arguments)?,
            Head::Primitive(operation, number) => self.arithmetic(operation, number, &arguments)?,
            Head::Method(_) | Head::Unknown(_) => self.library_call(head, &arguments)?,
            Head::Variable(_) => self.stuck(head, &arguments, vec![])?,
            _ => Evaluated {
                term,
                blockers: [].into(),
            },
        })
    }

    pub fn go_on(&mut self, function: Term, arguments: &[Term]) -> Option<Evaluated> {
        let term = self.world.store.apply(function, arguments);
        self.evaluate(term)
    }

    pub fn stuck(
        &mut self,
        head: Head,
        arguments: &[Term],
        mut blockers: Vec<Blocker>,
    ) -> Option<Evaluated> {
        // A shared operand would double the list at each level.
        let mut seen = HashSet::default();
        blockers.retain(|it| seen.insert((it.term, it.in_recursion)));
        let term = self.normalised(head, arguments);
        if !self.world.actions.is_empty() {
            let (head, arguments) = self.world.store.node(term);
            for (position, argument) in arguments.iter().enumerate() {
                (!self.world.actions.contains(argument) || !self.world.forces(&head, position))
                    .then_some(())?;
            }
        }
        match self.memory.facts.get(&term) {
            Some(&value) => self.evaluate(value),
            None => Some(Evaluated {
                term,
                blockers: blockers.into(),
            }),
        }
    }

    fn function(&mut self, id: FunctionId, arguments: &[Term]) -> Option<Evaluated> {
        let (head, function) = (Head::Function(id), self.world.store.functions[id].clone());
        let (own, rest) = arguments.split_at(function.arity);
        if let Some(fused) = self.fused(id, own) {
            return self.go_on(fused, rest);
        }
        match function.body {
            Body::Opaque => self.stuck(head, arguments, vec![]),
            _ if self.world.unordered.contains(&id)
                && self.world.is_seen_through(&head, arguments) =>
            {
                self.stuck(head, arguments, vec![])
            }
            Body::Case(cases, otherwise) => self.case(id, (&cases, otherwise), own, rest),
            Body::Term(body) => {
                let body = self.world.store.instantiate(body, own);
                let result = self.go_on(body, rest)?;
                if !self.should_stay_folded(id, own, &result) {
                    return Some(result);
                }
                let blockers = result.blockers.iter().map(|&it| Blocker {
                    in_recursion: true,
                    ..it
                });
                self.stuck(head, arguments, blockers.collect())
            }
        }
    }

    /// `foldr f z (map g xs)` is `foldr (f . g) z xs`, even on partial and infinite lists.
    fn fused(&mut self, id: FunctionId, arguments: &[Term]) -> Option<Term> {
        let &[step, start, list] = arguments else {
            return None;
        };
        self.world.is_fold(id).then_some(())?;
        let list = self.evaluate(list)?.term;
        let map = Head::Function(self.world.lowered_helper("map'")?);
        let (head, parts) = self.world.store.node(list);
        let (true, &[function, source]) = (head == map, &parts[..]) else {
            return None;
        };
        let [element, rest] = ["x", "rest"].map(|it| self.world.store.fresh(Kind::Any, it));
        let mapped = self.world.store.apply(function, &[element]);
        let body = self.world.store.apply(step, &[mapped, rest]);
        let step = self.world.lambda(&[element, rest], body);
        Some(
            self.world
                .store
                .make(Head::Function(id), &[step, start, source]),
        )
    }

    /// A recursive call that is stuck on one of its own cases is left as a call, for induction to
    /// find; unless it is stuck on a smaller call, which induction will want to see.
    fn should_stay_folded(
        &mut self,
        id: FunctionId,
        arguments: &[Term],
        result: &Evaluated,
    ) -> bool {
        if result.blockers.is_empty() || !self.world.store.is_recursive(id) {
            return false;
        }
        let arguments = Few::from_iter(arguments.iter().map(|&it| self.argument(it)));
        let store = &self.world.store;
        let given = store.parts(&arguments);
        let is_case = store.is_case(result.term);
        let is_own_call = |it: &Blocker| {
            !it.in_recursion
                && !given.contains(&it.term)
                && matches!(*store.head(it.term), Head::Function(it) if it == id)
        };
        is_case && !given.contains(&result.term) && !result.blockers.iter().any(is_own_call)
    }

    fn case(
        &mut self,
        id: FunctionId,
        (cases, otherwise): (&[(ConstructorId, Term)], Option<Term>),
        own: &[Term],
        rest: &[Term],
    ) -> Option<Evaluated> {
        let subject = self.evaluate(*own.last()?)?;
        // The monad laws do not hold under `seq`.
        if cases.is_empty() && self.world.actions.contains(&subject.term) {
            return None;
        }
        let mut values = joined(&own[..own.len() - 1], &[subject.term]);
        let chosen = match self.world.store.head(subject.term).clone() {
            Head::Bottom => return Some(subject),
            Head::Constructor(found)
                if !cases.is_empty() && !self.world.store.is_partial(subject.term) =>
            {
                let constructor = &self.world.store.constructors[found];
                let fits = constructor.family.contains(&cases[0].0)
                    && constructor.strict.len() == self.world.store.arguments(subject.term).len();
                values.extend(self.world.store.arguments(subject.term));
                // Anything else would be ill-typed, and must never pass for a result.
                Some(
                    cases
                        .iter()
                        .find(|it| it.0 == found)
                        .map(|it| it.1)
                        .or(otherwise)
                        .filter(|_| fits)?,
                )
            }
            _ if cases.is_empty() && self.is_defined(subject.term) => otherwise,
            _ => None,
        };
        if let Some(body) = chosen {
            let body = self.world.store.instantiate(body, &values);
            return self.go_on(body, rest);
        }
        let need = cases
            .first()
            .map_or(Need::Value, |it| Need::Constructor(it.0));
        let blockers = [
            &[Blocker {
                term: subject.term,
                need,
                in_recursion: false,
                is_innermost: subject.blockers.is_empty(),
            }],
            &subject.blockers[..],
        ]
        .concat();
        self.stuck(Head::Function(id), &joined(&values, rest), blockers)
    }

    /// Whether an evaluated term is known not to fail at its outermost level.
    pub fn is_defined(&mut self, term: Term) -> bool {
        let store = &self.world.store;
        matches!(store.head(term), Head::Constructor(_) | Head::Dictionary(_))
            || store.is_partial(term)
            || store.kind(term) == Some(Kind::Defined)
            || self.world.is_total(term)
    }

    fn library_call(&mut self, head: Head, arguments: &[Term]) -> Option<Evaluated> {
        let mut arguments = arguments.to_vec();
        match self.meaning(&head, &mut arguments)? {
            Some(term) => self.evaluate(term),
            None => self.by_laws(head, &arguments),
        }
    }

    /// What a library call is by definition, if it has one. Its dictionary is left evaluated.
    pub fn meaning(&mut self, head: &Head, arguments: &mut [Term]) -> Option<Option<Term>> {
        if let (Head::Method(name), Some((&first, rest))) = (head, arguments.split_first()) {
            if let Some(method) = self.select(name, first)? {
                return Some(Some(self.world.store.apply(method, rest)));
            }
            let instance = self.argument(first);
            arguments[0] = self.world.without_unused_parts(name, instance);
        }
        if self.world.is_exploring
            && let Some(term) = self.stand_in(head, arguments)
        {
            return Some(Some(term));
        }
        Some(self.world.resolve(head, arguments, true))
    }

    /// Looks in one of the project's dictionaries, and then in its superclasses'.
    fn select(&mut self, method: &Name, dictionary: Term) -> Option<Option<Term>> {
        let evaluated = self.evaluate(dictionary)?.term;
        let (Head::Dictionary(names), fields) = self.world.store.node(evaluated) else {
            return Some(None);
        };
        let mut named = names.iter().zip(fields.iter());
        if let Some((_, &field)) = named.find(|(name, _)| *name == method) {
            return Some(Some(field));
        }
        for (_, &superclass) in names
            .iter()
            .zip(fields.iter())
            .filter(|it| it.0.as_str() == SUPERCLASS)
        {
            if let Some(found) = self.select(method, superclass)? {
                return Some(Some(found));
            }
        }
        Some(None)
    }
}
