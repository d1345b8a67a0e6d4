//! Terms with no binders. Every lambda, `case` and recursive `let` is lifted into a function of
//! its own and terms are shared, so code that reads alike is one number.

use std::rc::Rc;

use rustc_hash::{FxHashMap as HashMap, FxHashSet as HashSet};
use samewise_term::{Name, Side};

use crate::interner::{Few, Interner, joined};
use crate::number::{Number, Operation};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Term(pub u32);

/// Names each field of a dictionary that holds another class's dictionary for the same type.
pub(crate) const SUPERCLASS: &str = "Reference superclass";

pub(crate) type FunctionId = usize;
pub(crate) type ConstructorId = usize;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Head {
    Variable(usize),
    /// Only inside a function's body.
    Parameter(usize),
    Function(FunctionId),
    Constructor(ConstructorId),
    Whole(i128),
    /// The bits of an `f64`.
    Float(u64),
    Primitive(Operation, Number),
    /// A library function with no definition here. It is equal to itself alone.
    Unknown(Name),
    Method(Name),
    /// Stands for all of a library type's dictionaries: by coherence, the type decides them.
    Instance(Name),
    /// One of the project's dictionaries, with the names of its fields.
    Dictionary(Rc<[Name]>),
    /// Any other value that cannot fail, such as an unboxed literal.
    Constant(Rc<str>),
    Bottom,
}

impl Head {
    /// Takes an order and a value to a number. Any finite part of a total order, ties and all, can
    /// be numbered.
    pub fn rank() -> Self {
        Self::Constant("rank".into())
    }
}

/// What is known of a variable's value.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Any,
    /// Its outermost constructor does not fail.
    Defined,
    /// Finite and fully defined; a function then maps such values to such values.
    Total,
    /// The lawful instances of a type variable.
    Instance,
}

#[derive(Debug, Clone)]
pub(crate) struct Function {
    /// Absent for a lifted lambda or `case`.
    pub name: Option<Rc<str>>,
    /// Absent for the library's.
    pub side: Option<Side>,
    pub arity: usize,
    /// How many of the first parameters are variables that it captured.
    pub captured: usize,
    pub body: Body,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Body {
    Term(Term),
    /// Evaluates the last parameter. A constructor's fields are the parameters after it.
    Case(Rc<[(ConstructorId, Term)]>, Option<Term>),
    /// Still being lowered, or beyond what the prover understands.
    Opaque,
}

#[derive(Debug, Clone)]
pub(crate) struct Constructor {
    pub text: Rc<str>,
    pub data_type: Name,
    pub strict: Vec<bool>,
    pub labels: Vec<Box<str>>,
    pub recursive: Vec<bool>,
    /// All constructors of its type; empty if they are not known.
    pub family: Vec<ConstructorId>,
}

#[derive(Clone, Copy, Default)]
struct Summary {
    /// As a tree, with shared parts counted each time.
    size: u32,
    /// Above the number of each numbered variable in it.
    next_number: u32,
    /// It has a variable or a parameter.
    is_open: bool,
}

#[derive(Default)]
pub(crate) struct Store {
    nodes: Interner<Head, Term>,
    summaries: Vec<Summary>,
    numbered: HashMap<(usize, Kind), Term>,
    pub variables: Vec<(Kind, Rc<str>)>,
    pub functions: Vec<Function>,
    anonymous: HashMap<(usize, Body), FunctionId>,
    pub constructors: Vec<Constructor>,
    pub cycles: HashMap<FunctionId, Rc<HashSet<FunctionId>>>,
}

impl Body {
    pub fn terms(&self) -> Vec<Term> {
        match self {
            Self::Term(term) => vec![*term],
            Self::Case(cases, otherwise) => cases.iter().map(|it| it.1).chain(*otherwise).collect(),
            Self::Opaque => vec![],
        }
    }

    pub fn map(&self, mut change: impl FnMut(Term) -> Term) -> Self {
        match self {
            Self::Term(term) => Self::Term(change(*term)),
            Self::Case(cases, otherwise) => {
                let cases = cases.iter().map(|&(id, term)| (id, change(term))).collect();
                Self::Case(cases, otherwise.map(change))
            }
            Self::Opaque => Self::Opaque,
        }
    }
}

impl Store {
    pub fn make(&mut self, head: Head, arguments: &[Term]) -> Term {
        let arguments = if head == Head::Bottom { &[] } else { arguments };
        let variable = (matches!(head, Head::Variable(_)) && !arguments.is_empty())
            .then(|| self.atom(head.clone()));
        let is_open = matches!(head, Head::Variable(_) | Head::Parameter(_));
        let term = Term(self.nodes.intern(head, arguments));
        if term.0 as usize == self.summaries.len() {
            let own = variable.map_or(
                Summary {
                    size: 1,
                    next_number: 0,
                    is_open,
                },
                |it| self.summaries[it.0 as usize],
            );
            let parts = arguments.iter().map(|it| self.summaries[it.0 as usize]);
            self.summaries.push(parts.fold(own, |all, part| Summary {
                size: all.size.saturating_add(part.size),
                next_number: all.next_number.max(part.next_number),
                is_open: all.is_open || part.is_open,
            }));
        }
        term
    }

    pub fn size(&self) -> usize {
        self.summaries.len()
    }

    pub fn size_of(&self, term: Term) -> usize {
        self.summaries[term.0 as usize].size as usize
    }

    pub fn is_closed(&self, term: Term) -> bool {
        !self.summaries[term.0 as usize].is_open
    }

    /// A number that no variable in the terms has, nor any above it.
    pub fn next_number(&self, terms: &[Term]) -> usize {
        let numbers = terms
            .iter()
            .map(|it| self.summaries[it.0 as usize].next_number);
        numbers.max().unwrap_or(0) as usize
    }

    /// The same variable each time, so that a goal met twice is the same terms.
    pub fn numbered(&mut self, number: usize, kind: Kind) -> Term {
        if let Some(&known) = self.numbered.get(&(number, kind)) {
            return known;
        }
        let variable = self.fresh(kind, "y");
        self.summaries[variable.0 as usize].next_number = number as u32 + 1;
        self.numbered.insert((number, kind), variable);
        variable
    }

    pub fn atom(&mut self, head: Head) -> Term {
        self.make(head, &[])
    }

    pub fn head(&self, term: Term) -> &Head {
        &self.nodes[term.0].0
    }

    pub fn arguments(&self, term: Term) -> &[Term] {
        &self.nodes[term.0].1
    }

    pub fn node(&self, term: Term) -> (Head, Rc<[Term]>) {
        self.nodes[term.0].clone()
    }

    pub fn apply(&mut self, function: Term, more: &[Term]) -> Term {
        if more.is_empty() {
            return function;
        }
        let (head, arguments) = self.node(function);
        self.make(head, &joined(&arguments, more))
    }

    pub fn fresh(&mut self, kind: Kind, name: &str) -> Term {
        self.variables.push((kind, name.into()));
        self.atom(Head::Variable(self.variables.len() - 1))
    }

    /// `None` unless the term is a variable with no arguments.
    pub fn kind(&self, term: Term) -> Option<Kind> {
        match self.head(term) {
            Head::Variable(id) if self.arguments(term).is_empty() => Some(self.variables[*id].0),
            _ => None,
        }
    }

    pub fn add_function(&mut self, function: Function) -> FunctionId {
        let next = self.functions.len();
        let id = match function.name {
            Some(_) => next,
            None => *self
                .anonymous
                .entry((function.arity, function.body.clone()))
                .or_insert(next),
        };
        if id == next {
            self.functions.push(function);
        }
        id
    }

    /// Replaces heads, keeping their arguments.
    pub fn substitute(
        &mut self,
        term: Term,
        new: &impl Fn(&mut Self, &Head) -> Option<Term>,
    ) -> Term {
        self.rebuild(
            term,
            &mut HashMap::default(),
            &|store, head, arguments| match new(store, &head) {
                Some(function) => store.apply(function, arguments),
                None => store.make(head, arguments),
            },
        )
    }

    /// A function's body, with these values for its parameters.
    pub fn instantiate(&mut self, body: Term, values: &[Term]) -> Term {
        self.substitute(body, &|_, head| match *head {
            Head::Parameter(position) => Some(values[position]),
            _ => None,
        })
    }

    pub fn substitute_variables(&mut self, term: Term, values: &[(Term, Term)]) -> Term {
        if self.is_closed(term) {
            return term;
        }
        self.substitute(term, &|store, head| {
            values
                .iter()
                .find(|(variable, _)| store.head(*variable) == head)
                .map(|it| it.1)
        })
    }

    pub fn replace(&mut self, term: Term, from: Term, to: Term) -> Term {
        self.rebuild(term, &mut HashMap::from_iter([(from, to)]), &Self::make)
    }

    fn rebuild(
        &mut self,
        term: Term,
        done: &mut HashMap<Term, Term>,
        node: &impl Fn(&mut Self, Head, &[Term]) -> Term,
    ) -> Term {
        if let Some(&result) = done.get(&term) {
            return result;
        }
        let (head, arguments) = self.node(term);
        let arguments = Few::from_iter(arguments.iter().map(|&it| self.rebuild(it, done, node)));
        let result = node(self, head, &arguments);
        // Small parts are quicker to do again than to remember.
        if self.size_of(term) > 8 {
            done.insert(term, result);
        }
        result
    }

    /// Each distinct part once, outer and earlier ones first.
    pub fn parts(&self, terms: &[Term]) -> Vec<Term> {
        let expected = terms
            .iter()
            .map(|&it| self.size_of(it))
            .sum::<usize>()
            .min(64);
        let mut found = Vec::with_capacity(expected);
        let mut seen = HashSet::with_capacity_and_hasher(expected, Default::default());
        let mut pending = Few::from_iter(terms.iter().rev().copied());
        while let Some(term) = pending.pop() {
            if seen.insert(term) {
                found.push(term);
                pending.extend(self.arguments(term).iter().rev().copied());
            }
        }
        found
    }

    /// Also the parts of each lambda and case on the way, which are functions with no name.
    pub fn parts_within_lambdas(&self, terms: &[Term]) -> Vec<Term> {
        let (mut found, mut pending) = (vec![], terms.to_vec());
        let mut entered = HashSet::default();
        while !pending.is_empty() {
            for part in self.parts(&std::mem::take(&mut pending)) {
                found.push(part);
                if let Head::Function(id) = *self.head(part)
                    && self.functions[id].name.is_none()
                    && entered.insert(id)
                {
                    pending.extend(self.functions[id].body.terms());
                }
            }
        }
        found
    }

    pub fn free_variables(&mut self, terms: &[Term]) -> Vec<Term> {
        let mut found = vec![];
        for part in self.parts(terms) {
            if let Head::Variable(id) = *self.head(part) {
                let variable = self.atom(Head::Variable(id));
                if !found.contains(&variable) {
                    found.push(variable);
                }
            }
        }
        found
    }

    pub fn arity(&self, head: &Head) -> usize {
        match *head {
            Head::Function(id) => self.functions[id].arity,
            Head::Constructor(id) => self.constructors[id].strict.len(),
            Head::Primitive(operation, _) => operation.arity(),
            _ => 0,
        }
    }

    /// Whether it is a function that waits for more arguments.
    pub fn is_partial(&self, term: Term) -> bool {
        self.arguments(term).len() < self.arity(self.head(term))
    }

    /// A placeholder for a dictionary counts as one.
    pub fn is_dictionary(&self, head: &Head) -> bool {
        match head {
            Head::Instance(_) => true,
            Head::Constant(text) => &**text == "_",
            Head::Variable(id) => self.variables[*id].0 == Kind::Instance,
            Head::Function(id) => self.functions[*id]
                .name
                .as_ref()
                .is_some_and(|it| it.starts_with("$f")),
            _ => false,
        }
    }

    /// Whether lemmas keep it as it is: a dictionary, or a function that waits for arguments.
    pub fn is_fixed(&self, term: Term) -> bool {
        self.is_dictionary(self.head(term)) || self.is_partial(term)
    }

    /// Whether it is data all the way down.
    pub fn is_literal(&self, term: Term) -> bool {
        self.parts(&[term]).into_iter().all(|it| self.is_data(it))
    }

    /// How many calls and constructors a term has, which is what makes a lemma hard.
    pub fn weight(&self, term: Term) -> usize {
        match self.arguments(term) {
            _ if self.kind(term).is_some() || self.is_fixed(term) => 0,
            _ if self.size_of(term) > 200 => 100,
            arguments => 1 + arguments.iter().map(|&it| self.weight(it)).sum::<usize>(),
        }
    }

    pub fn is_case(&self, term: Term) -> bool {
        let is_case = |id: FunctionId| matches!(self.functions[id].body, Body::Case(..));
        matches!(*self.head(term), Head::Function(id) if is_case(id))
    }

    pub fn constructor(&self, term: Term) -> Option<&Constructor> {
        match *self.head(term) {
            Head::Constructor(id) => Some(&self.constructors[id]),
            _ => None,
        }
    }

    pub fn is_failure(&self, term: Term) -> bool {
        *self.head(term) == Head::Bottom
    }

    /// Whether it is a constructor with all its fields, a number, or failure.
    pub fn is_data(&self, term: Term) -> bool {
        matches!(
            self.head(term),
            Head::Constructor(_) | Head::Whole(_) | Head::Float(_) | Head::Bottom
        ) && !self.is_partial(term)
    }
}
