//! Makes code plain: no dictionaries, no library calls, and only unbounded whole numbers. Each
//! function is copied for the instances and functions that it is given. What has no definition
//! becomes a variable, which each function that needs it takes first.

use rustc_hash::FxHashMap;
use samewise_term::Name;

use super::theory::{Gap, Inexpressible};
use super::unknowns::Unknowns;
use crate::evaluate::Evaluator;
use crate::goal::Goal;
use crate::number::{Number, Operation};
use crate::sorts::Typing;
use crate::store::{Body, Function, FunctionId, Head, Kind, Store, Term};
use crate::world::{Origin, World};

const MOST_STEPS: usize = 50_000;
const MOST_FUNCTIONS: usize = 300;
const DEEPEST: usize = 2000;
const MOST_ADDED_ARGUMENTS: usize = 8;

/// A larger function is passed as it is.
const LARGEST_CLOSURE: usize = 60;

/// A function, and each of its arguments that a copy has built in: a dictionary, or a function
/// whose own variables are numbered.
type Key = (FunctionId, Vec<Option<Term>>);

pub(super) struct Plain {
    pub goal: Goal,
    pub unknowns: Vec<(Term, String)>,
    pub gaps: Vec<Gap>,
}

struct Restating<'w, 'a> {
    world: &'w mut World<'a>,
    unknowns: Unknowns,
    /// The unknowns that each function needs. A recursive call may be made before that is known.
    needs: FxHashMap<Key, Vec<Term>>,
    has_learnt: bool,
    copies: FxHashMap<Key, FunctionId>,
    done: FxHashMap<(Term, FunctionId, bool), Term>,
    /// The function whose body is being copied.
    current: FunctionId,
    /// The wrappers that test the assumptions.
    guards: Vec<FunctionId>,
    /// In one of those, and outside the pair that holds the real result.
    is_guarding: bool,
    steps_left: usize,
    depth: usize,
}

pub(super) fn restate(
    world: &mut World,
    goal: &Goal,
    is_guarded: bool,
) -> Result<Plain, Inexpressible> {
    let roots = goal
        .sides
        .iter()
        .filter_map(|&it| match world.store.head(it) {
            &Head::Function(id) if is_guarded => Some(id),
            _ => None,
        });
    let mut restating = Restating {
        guards: roots.collect(),
        world,
        unknowns: Unknowns::default(),
        needs: FxHashMap::default(),
        has_learnt: false,
        copies: FxHashMap::default(),
        done: FxHashMap::default(),
        current: 0,
        is_guarding: false,
        steps_left: MOST_STEPS,
        depth: 0,
    };
    let mut sides = goal.sides;
    for _ in 0..MOST_ADDED_ARGUMENTS {
        let plain = restating.sides(sides)?;
        let world = &mut *restating.world;
        let mut typing = Typing::of(world, &[plain]);
        let sort = typing.sort(world, plain[0]);
        // A newtype may hide that the result is a function.
        if !(goal.is_outcome && typing.is_function(sort)) {
            return restating.finish(goal.about(plain));
        }
        let argument = world.store.fresh(Kind::Total, "x");
        sides = sides.map(|it| world.store.apply(it, &[argument]));
    }
    Err(Inexpressible::Types)
}

impl Restating<'_, '_> {
    fn sides(&mut self, sides: [Term; 2]) -> Result<[Term; 2], Inexpressible> {
        loop {
            self.copies.clear();
            self.done.clear();
            let plain = [self.term(sides[0])?, self.term(sides[1])?];
            if !std::mem::take(&mut self.has_learnt) {
                return Ok(plain);
            }
        }
    }

    fn finish(self, goal: Goal) -> Result<Plain, Inexpressible> {
        let world = self.world;
        if let Some(name) = world.redefined.take() {
            return Err(Inexpressible::Unprovable(crate::Unproved::Redefined(name)));
        }
        // The solver's knowledge that a length is not negative goes with the copy.
        let length = world.lowered_helper("listLength'");
        if let Some(&copy) = length.and_then(|it| self.copies.get(&(it, vec![None]))) {
            let reference = Name::new("Reference", "listLength'").into();
            world.lowered.insert((Origin::Library, reference), copy);
        }
        let (unknowns, gaps) = self.unknowns.finish();
        Ok(Plain {
            goal,
            unknowns,
            gaps,
        })
    }

    fn terms(&mut self, terms: &[Term]) -> Result<Vec<Term>, Inexpressible> {
        terms.iter().map(|&it| self.term(it)).collect()
    }

    fn term(&mut self, term: Term) -> Result<Term, Inexpressible> {
        let key = (term, self.current, self.is_guarding);
        if let Some(&known) = self.done.get(&key) {
            return Ok(known);
        }
        let plain = self.nested(|it| {
            let opened = it.opened(term)?;
            it.node(opened)
        })?;
        self.done.insert(key, plain);
        Ok(plain)
    }

    fn nested(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<Term, Inexpressible>,
    ) -> Result<Term, Inexpressible> {
        self.depth += 1;
        let result = (self.depth < DEEPEST).then(|| work(self));
        self.depth -= 1;
        result.ok_or(Inexpressible::TooLarge)?
    }

    /// With library calls resolved and small functions inlined, until the head stays.
    fn opened(&mut self, mut term: Term) -> Result<Term, Inexpressible> {
        loop {
            self.steps_left = (self.steps_left.checked_sub(1))
                .filter(|_| !self.world.should_stop())
                .ok_or(Inexpressible::TooLarge)?;
            let (head, arguments) = self.world.store.node(term);
            let next = match head {
                Head::Method(_) | Head::Unknown(_) => Evaluator::new(self.world)
                    .meaning(&head, &mut arguments.to_vec())
                    .ok_or(Inexpressible::TooLarge)?,
                Head::Constructor(_) | Head::Primitive(..) if self.world.store.is_partial(term) => {
                    let all = self.fresh(self.world.store.arity(&head));
                    let call = self.world.store.make(head, &all);
                    let lambda = self.world.lambda(&all, call);
                    Some(self.world.store.apply(lambda, &arguments))
                }
                Head::Function(id) if !self.world.store.is_partial(term) => {
                    self.inlined(id, &arguments)?
                }
                _ => None,
            };
            match next {
                Some(next) => term = next,
                None => return Ok(term),
            }
        }
    }

    fn inlined(&mut self, id: FunctionId, all: &[Term]) -> Result<Option<Term>, Inexpressible> {
        let function = self.world.store.functions[id].clone();
        let (own, rest) = all.split_at(function.arity);
        let (body, fields) = match &function.body {
            &Body::Term(body) if self.is_inlined(id, body, all) => (body, [].into()),
            Body::Case(cases, otherwise) if !cases.is_empty() => {
                let subject = self.nested(|it| it.opened(own[own.len() - 1]))?;
                let (Head::Constructor(found), fields) = self.world.store.node(subject) else {
                    return Ok(None);
                };
                let chosen = cases.iter().find(|it| it.0 == found).map(|it| it.1);
                (chosen.or(*otherwise).ok_or(Inexpressible::Types)?, fields)
            }
            _ => return Ok(None),
        };
        let body = self.world.store.instantiate(body, &[own, &fields].concat());
        Ok(Some(self.world.store.apply(body, rest)))
    }

    /// The project's functions stay, and so do the library's that loop or only take data apart.
    fn is_inlined(&mut self, id: FunctionId, body: Term, arguments: &[Term]) -> bool {
        let (truth, is_recursive) = (
            self.world.built_in("True"),
            self.world.store.is_recursive(id),
        );
        let store = &self.world.store;
        let Function {
            name, side, arity, ..
        } = &store.functions[id];
        let Some(name) = name else {
            return true;
        };
        // An instance's methods are such, and would make their loops look mutual.
        let is_alias = arguments[..*arity].iter().all(|&it| self.is_dictionary(it))
            && store.is_partial(body)
            && store
                .arguments(body)
                .iter()
                .all(|&it| store.arguments(it).is_empty())
            && matches!(*store.head(body), Head::Function(it) if store.functions[it].name.as_ref() == Some(name));
        // A model for all whole numbers calls itself as the method that it models.
        let is_own_method = |it| matches!(store.head(it), Head::Method(it) | Head::Unknown(it) if it.text() == &**name);
        let loops = (arguments.first()).is_some_and(|&it| self.world.number_of(it).is_some())
            && store
                .parts_within_lambdas(&[body])
                .into_iter()
                .any(is_own_method);
        if is_alias || is_recursive || loops {
            return is_alias;
        }
        let takes_data = matches!(*store.head(body), Head::Function(it)
            if matches!(&store.functions[it].body, Body::Case(cases, _)
                if cases.iter().any(|it| !store.constructors[it.0].family.contains(&truth))));
        let is_first_order = arguments.len() == *arity
            && !(arguments.iter()).any(|&it| store.is_partial(it) || self.is_dictionary(it));
        let is_constant = arguments.iter().all(|&it| self.is_dictionary(it));
        is_constant || (side.is_none() && !(takes_data && is_first_order))
    }

    fn node(&mut self, term: Term) -> Result<Term, Inexpressible> {
        let (head, arguments) = self.world.store.node(term);
        if self.is_dictionary(term) {
            return Err(Inexpressible::Types);
        }
        match head {
            Head::Variable(_) | Head::Constructor(_) | Head::Whole(_) => {
                let outer = std::mem::take(&mut self.is_guarding);
                let arguments = self.terms(&arguments)?;
                self.is_guarding = outer;
                Ok(self.world.store.make(head, &arguments))
            }
            Head::Primitive(operation, number) => self.primitive(operation, number, &arguments),
            Head::Function(id) => match self.world.store.functions[id].body.clone() {
                Body::Case(..) if !self.world.store.is_partial(term) => self.cases(id, &arguments),
                Body::Opaque => self.unknown(head, &arguments),
                _ => self.call(id, &arguments),
            },
            Head::Bottom => Ok(self
                .unknowns
                .failure(self.world, self.current, self.is_guarding)),
            Head::Method(ref name)
                if let (Some(test), &[order, ref operands @ ..]) =
                    (Operation::of(name.text()), &arguments[..])
                    && test.is_test()
                    && name.module() == "GHC.Classes"
                    && self.world.is_ordered(order) =>
            {
                self.world.assume_laws(name, order);
                let all = self.fresh(2);
                let store = &mut self.world.store;
                let ranks = [0, 1].map(|at| store.make(Head::rank(), &[order, all[at]]));
                let comparison = store.make(Head::Primitive(test, Number::Integer), &ranks);
                let lambda = self.world.lambda(&all, comparison);
                let call = self.world.store.apply(lambda, operands);
                self.term(call)
            }
            _ => self.unknown(head, &arguments),
        }
    }

    fn primitive(
        &mut self,
        operation: Operation,
        number: Number,
        arguments: &[Term],
    ) -> Result<Term, Inexpressible> {
        let is_known = !matches!(number, Number::Float(_))
            && !matches!(operation, Operation::And | Operation::Or | Operation::Xor);
        if !is_known {
            return self.unknown(Head::Primitive(operation, number), arguments);
        }
        let operands = self.terms(arguments)?;
        let store = &mut self.world.store;
        let constants = operands.iter().map(|&it| match *store.head(it) {
            Head::Whole(constant) if store.arguments(it).is_empty() => Some(constant),
            _ => None,
        });
        let constants = constants.collect::<Option<Vec<_>>>();
        match constants.and_then(|it| operation.compute(number, &it)) {
            Some(truth) if operation.is_test() => return Ok(self.world.boolean(truth == 1)),
            Some(constant) => return Ok(store.atom(Head::Whole(constant))),
            None => {}
        }
        self.unknowns.note(operation, number);
        Ok(match operation {
            Operation::Convert(_) => operands[0],
            _ => store.make(Head::Primitive(operation, Number::Integer), &operands),
        })
    }

    fn unknown(&mut self, head: Head, arguments: &[Term]) -> Result<Term, Inexpressible> {
        let count = (arguments.iter()).take_while(|&&it| self.is_dictionary(it));
        let (dictionaries, rest) = arguments.split_at(count.count());
        let variable = self.unknowns.of(self.world, head, dictionaries)?;
        let rest = self.terms(rest)?;
        Ok(self.world.store.apply(variable, &rest))
    }

    /// A case of a case moves inside that, where it mostly meets a constructor.
    fn cases(&mut self, id: FunctionId, arguments: &[Term]) -> Result<Term, Inexpressible> {
        let (truth, function) = (
            self.world.built_in("True"),
            self.world.store.functions[id].clone(),
        );
        let (at, store) = (function.arity - 1, &self.world.store);
        let is_of_data = matches!(&function.body, Body::Case(cases, _)
            if cases.iter().any(|it| !store.constructors[it.0].family.contains(&truth)));
        let subject = self.opened(arguments[at])?;
        let store = &self.world.store;
        match store.node(subject) {
            (Head::Function(inner), own)
                if is_of_data && store.is_case(subject) && !store.is_partial(subject) =>
            {
                self.case(inner, &own, &|store, body| {
                    let all = [&arguments[..at], &[body], &arguments[at + 1..]].concat();
                    store.make(Head::Function(id), &all)
                })
            }
            _ => self.case(id, arguments, &|_, body| body),
        }
    }

    /// With `around` each of its branches.
    fn case(
        &mut self,
        id: FunctionId,
        arguments: &[Term],
        around: &dyn Fn(&mut Store, Term) -> Term,
    ) -> Result<Term, Inexpressible> {
        let function = self.world.store.functions[id].clone();
        let (own, rest) = arguments.split_at(function.arity);
        let Body::Case(cases, otherwise) = function.body else {
            unreachable!("it is called for a case");
        };
        let subject = self.term(own[own.len() - 1])?;
        let decided =
            (self.world.as_boolean(subject)).map(|_| self.world.store.head(subject).clone());
        let mut branch = |constructor: Option<usize>, body| {
            let constructors = &self.world.store.constructors;
            let fields = self.fresh(constructor.map_or(0, |it| constructors[it].strict.len()));
            let store = &mut self.world.store;
            let body = store.instantiate(body, &[own, &fields].concat());
            let body = store.apply(body, rest);
            let body = around(store, body);
            Ok((self.term(body)?, fields))
        };
        // A test of constants, such as whether a divisor is zero.
        if let Some(&(_, body)) = cases
            .iter()
            .find(|it| Some(Head::Constructor(it.0)) == decided)
        {
            return Ok(branch(None, body)?.0);
        }
        let (mut plain, mut fields) = (vec![], vec![]);
        for &(constructor, body) in cases.iter() {
            let (body, own) = branch(Some(constructor), body)?;
            plain.push((constructor, body));
            fields.push(own);
        }
        let otherwise = otherwise.map(|it| branch(None, it)).transpose()?;
        let body = Body::Case(plain.into(), otherwise.map(|it| it.0));
        if body.terms().is_empty() {
            return Err(Inexpressible::Types);
        }
        let binder = self.fresh(1);
        let case = self.world.lift(&binder, body, &fields);
        Ok(self.world.store.apply(case, &[subject]))
    }

    /// Further arguments become parameters too, which turns most monadic code into plain loops.
    fn call(&mut self, id: FunctionId, arguments: &[Term]) -> Result<Term, Inexpressible> {
        let (mut key, mut passed) = ((id, vec![]), vec![]);
        for (at, &argument) in arguments.iter().enumerate() {
            let built_in = self.built_in(id, at, argument)?;
            key.1.push(built_in.as_ref().map(|it| it.0));
            passed.extend(built_in.map_or(vec![argument], |it| it.1));
        }
        (key.1).resize(
            arguments.len().max(self.world.store.functions[id].arity),
            None,
        );
        let copy = self.copy(&key)?;
        let needs = self.needs.get(&key).cloned().unwrap_or_default();
        let given = [needs, self.terms(&passed)?].concat();
        Ok(self.world.store.make(Head::Function(copy), &given))
    }

    /// What a copy can have in place of this parameter, and the variables that it then needs.
    fn built_in(
        &mut self,
        id: FunctionId,
        position: usize,
        argument: Term,
    ) -> Result<Option<(Term, Vec<Term>)>, Inexpressible> {
        if self.is_dictionary(argument) {
            return Ok(Some((argument, vec![])));
        }
        let opened = self.opened(argument)?;
        let store = &mut self.world.store;
        let is_constant = store.cycle(id).is_empty()
            || (position < store.functions[id].arity && store.is_static(id, position));
        if !(store.is_partial(opened) && is_constant && store.size_of(opened) <= LARGEST_CLOSURE) {
            return Ok(None);
        }
        let variables = self.variables(opened);
        let store = &mut self.world.store;
        let numbered = variables.iter().enumerate();
        let numbered =
            Vec::from_iter(numbered.map(|(at, &it)| (it, store.numbered(at, Kind::Total))));
        Ok(Some((
            store.substitute_variables(opened, &numbered),
            variables,
        )))
    }

    fn variables(&mut self, term: Term) -> Vec<Term> {
        let mut variables = self.world.store.free_variables(&[term]);
        variables.retain(|&it| !self.is_dictionary(it));
        variables
    }

    fn copy(&mut self, key: &Key) -> Result<FunctionId, Inexpressible> {
        if let Some(&known) = self.copies.get(key) {
            return Ok(known);
        }
        if self.copies.len() >= MOST_FUNCTIONS {
            return Err(Inexpressible::TooLarge);
        }
        let original = self.world.store.functions[key.0].clone();
        let (mut own, mut values) = (vec![], vec![]);
        for built_in in &key.1 {
            let value = built_in.unwrap_or_else(|| self.world.store.numbered(0, Kind::Total));
            let numbered = self.variables(value);
            let fresh = self.fresh(numbered.len());
            let renaming = Vec::from_iter(numbered.into_iter().zip(fresh.iter().copied()));
            values.push(self.world.store.substitute_variables(value, &renaming));
            own.extend(fresh);
        }
        let mut needs = self.needs.get(key).cloned().unwrap_or_default();
        let copy = self.world.store.add_function(Function {
            name: Some(original.name.clone().unwrap_or("lambda".into())),
            arity: needs.len() + own.len(),
            captured: 0,
            body: Body::Opaque,
            side: original.side,
        });
        self.copies.insert(key.clone(), copy);
        let store = &mut self.world.store;
        let body = match original.body {
            Body::Term(body) => {
                let body = store.instantiate(body, &values);
                store.apply(body, &values[original.arity..])
            }
            _ => store.make(Head::Function(key.0), &values),
        };
        let outer = (self.current, self.is_guarding);
        (self.current, self.is_guarding) = (key.0, self.guards.contains(&key.0));
        let body = self.term(body)?;
        (self.current, self.is_guarding) = outer;
        let mut more = self.world.store.free_variables(&[body]);
        more.retain(|it| !own.contains(it) && !needs.contains(it));
        if !more.iter().all(|&it| self.unknowns.has(it)) {
            return Err(Inexpressible::Types);
        }
        self.has_learnt |= !more.is_empty();
        needs.extend(more);
        self.world
            .complete(copy, &[&needs[..], &own].concat(), body);
        self.needs.insert(key.clone(), needs);
        Ok(copy)
    }

    /// The goal's only variables that are not total are dictionaries.
    fn is_dictionary(&self, term: Term) -> bool {
        let store = &self.world.store;
        match store.head(term) {
            Head::Dictionary(_) => true,
            Head::Variable(_) => matches!(store.kind(term), Some(Kind::Any | Kind::Instance)),
            Head::Unknown(name) | Head::Method(name) => {
                ["$f", "$p"].iter().any(|it| name.text().starts_with(it))
            }
            head => store.is_dictionary(head),
        }
    }

    fn fresh(&mut self, count: usize) -> Vec<Term> {
        Vec::from_iter((0..count).map(|_| self.world.store.fresh(Kind::Total, "x")))
    }
}
