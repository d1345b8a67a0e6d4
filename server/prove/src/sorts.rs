//! The shapes that terms must have, which Core's erased types no longer tell. Every field that is
//! not recursive counts as a type parameter, and sorts may be cyclic, so no declaration is needed.
//! A term's real type is an instance of its sort.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::evaluate::Evaluator;
use crate::float::FloatOperation;
use crate::number::{Number, Operation};
use crate::store::{Body, ConstructorId, FunctionId, Head, Kind, Store, Term};
use crate::world::World;

/// A larger closed term is not looked into, as it is looked into wherever it occurs.
const LARGEST_CONSTANT: usize = 200;
/// Schemes can double in size with each call. What lies deeper is left free, which is still true.
const LARGEST_SCHEME: usize = 400;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Sort(usize);

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Former {
    /// Named by the first of its constructors.
    Data(ConstructorId),
    Function,
    /// Its parameter is a `Width`, which a literal leaves open.
    Number,
    Width(Number),
}

#[derive(Debug, Clone)]
enum Node {
    Free,
    Link(Sort),
    Built(Former, Rc<[Sort]>),
}

/// A function's sort, which is the first node.
pub(crate) struct Scheme(Vec<Node>);

#[derive(Default)]
pub(crate) struct Typing {
    nodes: Vec<Node>,
    /// The free sorts before this one stand for unknown types, and cannot be chosen.
    first_flexible: usize,
    /// What each overwritten node was.
    trail: Vec<(Sort, Node)>,
    terms: FxHashMap<Term, Sort>,
    /// The functions whose sorts are being found.
    group: FxHashMap<FunctionId, Sort>,
    pub has_clash: bool,
}

impl Typing {
    /// Gives the two terms of each pair one sort.
    pub fn of(world: &mut World, equations: &[[Term; 2]]) -> Self {
        let mut typing = Self::default();
        typing.equate(world, equations);
        typing
    }

    pub fn equate(&mut self, world: &mut World, equations: &[[Term; 2]]) {
        for equation in equations {
            let [left, right] = equation.map(|it| self.sort(world, it));
            self.unify(left, right);
        }
    }

    /// From now on, what is known of the terms so far may not be added to.
    pub fn fix(&mut self) {
        self.first_flexible = self.nodes.len();
    }

    /// Lets parameters, and the terms made of them, have other sorts.
    pub fn forget(&mut self, terms: &[Term]) {
        self.terms.retain(|it, _| !terms.contains(it));
    }

    /// Whether `extend` can be done without a clash. All that it unifies is undone.
    pub fn allows(&mut self, extend: impl FnOnce(&mut Self)) -> bool {
        let (mark, had_clash) = (self.trail.len(), std::mem::take(&mut self.has_clash));
        extend(self);
        for (sort, node) in self.trail.drain(mark..).rev() {
            self.nodes[sort.0] = node;
        }
        !std::mem::replace(&mut self.has_clash, had_clash)
    }

    /// `None` for a sort that nothing is known of.
    pub fn former(&self, sort: Sort) -> Option<(Former, Rc<[Sort]>)> {
        match &self.nodes[self.root(sort).0] {
            Node::Built(former, parameters) => Some((*former, parameters.clone())),
            _ => None,
        }
    }

    pub fn is_function(&self, sort: Sort) -> bool {
        matches!(self.former(sort), Some((Former::Function, _)))
    }

    /// The sorts of a constructor's fields, where it builds a value of `sort`.
    pub fn fields(&mut self, store: &Store, constructor: ConstructorId, sort: Sort) -> Vec<Sort> {
        let Some(&first) = store.constructors[constructor].family.first() else {
            let fields = store.constructors[constructor].recursive.iter();
            return fields.map(|_| self.free()).collect();
        };
        let family = &store.constructors[first].family;
        let plain = |id: &ConstructorId| {
            let fields = store.constructors[*id].recursive.iter();
            fields.filter(|it| !**it).count()
        };
        let parameters = self.parameters(sort, Former::Data(first), family.iter().map(plain).sum());
        let earlier = family.iter().take_while(|&&it| it != constructor);
        let mut own = parameters[earlier.map(plain).sum()..].iter().copied();
        let fields = store.constructors[constructor].recursive.iter();
        fields
            .filter_map(|&is_recursive| if is_recursive { Some(sort) } else { own.next() })
            .collect()
    }

    /// The argument and the result.
    pub fn as_function(&mut self, sort: Sort) -> [Sort; 2] {
        let parameters = self.parameters(sort, Former::Function, 2);
        [parameters[0], parameters[1]]
    }

    fn parameters(&mut self, sort: Sort, former: Former, count: usize) -> Rc<[Sort]> {
        match self.former(sort) {
            Some((found, parameters)) if found == former && parameters.len() == count => parameters,
            _ => {
                let parameters = Rc::<[Sort]>::from_iter((0..count).map(|_| self.free()));
                let built = self.add(Node::Built(former, parameters.clone()));
                self.unify(sort, built);
                parameters
            }
        }
    }

    pub fn sort(&mut self, world: &mut World, term: Term) -> Sort {
        if let Some(&known) = self.terms.get(&term) {
            return known;
        }
        let (head, arguments) = world.store.node(term);
        let is_closed = world.store.is_closed(term);
        if is_closed && world.store.size_of(term) > LARGEST_CONSTANT && !world.is_elementary {
            return self.free();
        }
        // `[]` and `Left x` can have another type at each place.
        let is_shared = !is_closed && !matches!(head, Head::Constructor(_));
        let mut sort = match head {
            Head::Variable(_) | Head::Parameter(_) if !arguments.is_empty() => {
                let function = world.store.atom(head);
                self.sort(world, function)
            }
            _ => match world.overloaded_scheme(term) {
                Some(scheme) => self.instantiate(&scheme),
                None => self.head(world, &head),
            },
        };
        for &argument in arguments.iter() {
            let ([wanted, result], found) = (self.as_function(sort), self.sort(world, argument));
            self.unify(wanted, found);
            sort = result;
        }
        if is_shared || world.store.size_of(term) > LARGEST_CONSTANT {
            self.terms.insert(term, sort);
        }
        sort
    }

    fn head(&mut self, world: &mut World, head: &Head) -> Sort {
        match *head {
            Head::Function(id) => match self.group.get(&id) {
                Some(&sort) => sort,
                None => self.instantiate(&world.scheme(id)),
            },
            Head::Constructor(id) => {
                let result = self.free();
                let fields = self.fields(&world.store, id, result);
                self.function(&fields, result)
            }
            Head::Whole(_) | Head::Float(_) => self.number(None),
            Head::Primitive(operation, number) => {
                let operand = match operation {
                    Operation::Convert(from) => self.number(Some(from)),
                    Operation::Float(FloatOperation::FromRational) => self.free(),
                    _ => self.number(Some(number)),
                };
                let result = match operation.is_test() {
                    true => {
                        let truth = world.boolean(true);
                        self.sort(world, truth)
                    }
                    false => self.number(Some(number)),
                };
                self.function(&[operand; 2][..operation.arity()], result)
            }
            _ => self.free(),
        }
    }

    fn number(&mut self, width: Option<Number>) -> Sort {
        let width =
            self.add(width.map_or(Node::Free, |it| Node::Built(Former::Width(it), [].into())));
        self.add(Node::Built(Former::Number, [width].into()))
    }

    fn function(&mut self, arguments: &[Sort], result: Sort) -> Sort {
        arguments.iter().rfold(result, |result, &argument| {
            self.add(Node::Built(Former::Function, [argument, result].into()))
        })
    }

    pub fn unify(&mut self, left: Sort, right: Sort) {
        let (left, right) = (self.root(left), self.root(right));
        let is_flexible = |sort: Sort| sort.0 >= self.first_flexible && self.former(sort).is_none();
        match (self.former(left), self.former(right)) {
            _ if left == right => {}
            _ if is_flexible(left) => self.link(left, right),
            _ if is_flexible(right) => self.link(right, left),
            (Some((a, these)), Some((b, those))) if a == b => {
                // Linked first, so that a cycle ends.
                self.link(left, right);
                for (&this, &that) in these.iter().zip(those.iter()) {
                    self.unify(this, that);
                }
            }
            _ => self.has_clash = true,
        }
    }

    fn link(&mut self, from: Sort, to: Sort) {
        let node = std::mem::replace(&mut self.nodes[from.0], Node::Link(to));
        self.trail.push((from, node));
    }

    pub fn root(&self, mut sort: Sort) -> Sort {
        while let Node::Link(next) = self.nodes[sort.0] {
            sort = next;
        }
        sort
    }

    fn add(&mut self, node: Node) -> Sort {
        self.nodes.push(node);
        Sort(self.nodes.len() - 1)
    }

    fn free(&mut self) -> Sort {
        self.add(Node::Free)
    }

    fn instantiate(&mut self, scheme: &Scheme) -> Sort {
        let start = self.nodes.len();
        self.nodes.extend(scheme.0.iter().map(|node| match node {
            Node::Built(former, parameters) => Node::Built(
                *former,
                parameters.iter().map(|it| Sort(start + it.0)).collect(),
            ),
            other => other.clone(),
        }));
        Sort(start)
    }

    fn generalise(&self, sort: Sort) -> Scheme {
        let (mut reached, mut nodes) = (vec![self.root(sort)], vec![]);
        let mut places = FxHashMap::from_iter([(reached[0], Sort(0))]);
        while let Some(&next) = reached.get(nodes.len()) {
            let place = |&sort: &Sort| {
                *places.entry(self.root(sort)).or_insert_with_key(|&root| {
                    reached.push(root);
                    Sort(reached.len() - 1)
                })
            };
            let is_kept = nodes.len() < LARGEST_SCHEME;
            nodes.push(match self.former(next).filter(|_| is_kept) {
                Some((former, parameters)) => {
                    Node::Built(former, parameters.iter().map(place).collect())
                }
                None => Node::Free,
            });
        }
        Scheme(nodes)
    }

    fn define(&mut self, world: &mut World, id: FunctionId) {
        let (function, mut result) = (world.store.functions[id].clone(), self.group[&id]);
        let mut parameters = vec![];
        for _ in 0..function.arity {
            let [parameter, rest] = self.as_function(result);
            parameters.push(parameter);
            result = rest;
        }
        for (position, term) in function.body.terms().into_iter().enumerate() {
            let mut scope = parameters.clone();
            if let Body::Case(cases, _) = &function.body
                && let Some(&(constructor, _)) = cases.get(position)
            {
                scope.extend(self.fields(
                    &world.store,
                    constructor,
                    parameters[function.arity - 1],
                ));
            }
            let scope = scope.into_iter().enumerate();
            self.terms = scope
                .map(|(at, sort)| (world.store.atom(Head::Parameter(at)), sort))
                .collect();
            let found = self.sort(world, term);
            self.unify(found, result);
        }
    }
}

impl World<'_> {
    fn scheme(&mut self, id: FunctionId) -> Rc<Scheme> {
        let key = self.store.atom(Head::Function(id));
        if let Some(known) = self.schemes.get(&key) {
            return known.clone();
        }
        let mut group = Vec::from_iter(self.store.cycle(id).iter().copied());
        group.retain(|&it| it != id);
        group.push(id);
        // Set first, since evaluating a call in the body can lead back to the function.
        self.schemes.insert(key, Scheme(vec![Node::Free]).into());
        let mut typing = Typing::default();
        typing.group = group.iter().map(|&it| (it, typing.free())).collect();
        for &member in &group {
            if self.should_stop() {
                return self.schemes[&key].clone();
            }
            typing.define(self, member);
        }
        for member in group {
            self.ill_sorted.extend(typing.has_clash.then_some(member));
            let scheme = typing.generalise(typing.group[&member]).into();
            self.schemes
                .insert(self.store.atom(Head::Function(member)), scheme);
        }
        self.schemes[&key].clone()
    }

    /// Of a library function at known instances, from what it then evaluates to.
    fn overloaded_scheme(&mut self, term: Term) -> Option<Rc<Scheme>> {
        let call = self.on_variables(term, Kind::Any)?;
        let (head, parameters) = self.store.node(call);
        if !self.schemes.contains_key(&call) {
            let mut typing = Typing::default();
            let general = typing.head(self, &head);
            // Set first, for a function that stays a call of itself.
            self.schemes.insert(call, typing.generalise(general).into());
            let meaning = Evaluator::new(self).evaluate(call)?.term;
            let result = typing.sort(self, meaning);
            let parameters = Vec::from_iter(parameters.iter().map(|&it| typing.sort(self, it)));
            let special = typing.function(&parameters, result);
            typing.unify(special, general);
            self.schemes.insert(call, typing.generalise(special).into());
        }
        Some(self.schemes[&call].clone())
    }
}
