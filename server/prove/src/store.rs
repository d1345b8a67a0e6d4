//! Terms with no binders. Every lambda, `case` and recursive `let` is lifted into a function of
//! its own and terms are shared, so code that reads alike is one number.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use samewise_term::Name;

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
    /// A non-zero epoch marks a copy that fixpoint induction made.
    Function(FunctionId, usize),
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

/// What is known of a variable's value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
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
    pub strict: Vec<bool>,
    pub labels: Vec<Box<str>>,
    pub recursive: Vec<bool>,
    /// All constructors of its type; empty if they are not known.
    pub family: Vec<ConstructorId>,
}

#[derive(Default)]
pub(crate) struct Store {
    nodes: Vec<(Head, Rc<[Term]>)>,
    numbers: HashMap<(Head, Rc<[Term]>), Term>,
    pub variables: Vec<(Kind, Rc<str>)>,
    pub functions: Vec<Function>,
    anonymous: HashMap<(usize, Body), FunctionId>,
    pub constructors: Vec<Constructor>,
    reachable: HashMap<FunctionId, Rc<HashSet<FunctionId>>>,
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
        *self
            .numbers
            .entry((head, arguments.into()))
            .or_insert_with_key(|node| {
                self.nodes.push(node.clone());
                Term(self.nodes.len() as u32 - 1)
            })
    }

    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    pub fn atom(&mut self, head: Head) -> Term {
        self.make(head, &[])
    }

    pub fn head(&self, term: Term) -> &Head {
        &self.nodes[term.0 as usize].0
    }

    pub fn arguments(&self, term: Term) -> &[Term] {
        &self.nodes[term.0 as usize].1
    }

    pub fn node(&self, term: Term) -> (Head, Rc<[Term]>) {
        self.nodes[term.0 as usize].clone()
    }

    pub fn apply(&mut self, function: Term, more: &[Term]) -> Term {
        if more.is_empty() {
            return function;
        }
        let (head, arguments) = self.node(function);
        self.make(head, &[&arguments[..], more].concat())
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
            &mut HashMap::new(),
            &|store, head, arguments| match new(store, &head) {
                Some(function) => store.apply(function, arguments),
                None => store.make(head, arguments),
            },
        )
    }

    pub fn substitute_variables(&mut self, term: Term, values: &[(Term, Term)]) -> Term {
        self.substitute(term, &|store, head| {
            values
                .iter()
                .find(|(variable, _)| store.head(*variable) == head)
                .map(|it| it.1)
        })
    }

    pub fn replace(&mut self, term: Term, from: Term, to: Term) -> Term {
        self.rebuild(term, &mut HashMap::from([(from, to)]), &Self::make)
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
        let arguments = Vec::from_iter(arguments.iter().map(|&it| self.rebuild(it, done, node)));
        let result = node(self, head, &arguments);
        done.insert(term, result);
        result
    }

    /// Each distinct part once, outer and earlier ones first.
    pub fn parts(&self, terms: &[Term]) -> Vec<Term> {
        let (mut found, mut seen) = (vec![], HashSet::new());
        let mut pending = Vec::from_iter(terms.iter().rev().copied());
        while let Some(term) = pending.pop() {
            if seen.insert(term) {
                found.push(term);
                pending.extend(self.arguments(term).iter().rev());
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

    /// The functions that one calls, directly or not. Ask only once they are all lowered.
    pub fn reachable(&mut self, root: FunctionId) -> Rc<HashSet<FunctionId>> {
        if let Some(found) = self.reachable.get(&root) {
            return found.clone();
        }
        let (mut found, mut pending) = (HashSet::new(), vec![root]);
        while let Some(function) = pending.pop() {
            for part in self.parts(&self.functions[function].body.terms()) {
                if let Head::Function(callee, _) = *self.head(part)
                    && found.insert(callee)
                {
                    pending.push(callee);
                }
            }
        }
        self.reachable.entry(root).or_insert(found.into()).clone()
    }

    pub fn is_recursive(&mut self, function: FunctionId) -> bool {
        self.functions[function].name.is_some() && self.reachable(function).contains(&function)
    }

    /// Whether the term is a call of a recursive function, with all its arguments.
    pub fn is_recursive_call(&mut self, term: Term) -> bool {
        matches!(self.head(term).clone(), Head::Function(id, _) if !self.is_partial(term) && self.is_recursive(id))
    }

    /// Whether it is a function that waits for more arguments.
    pub fn is_partial(&self, term: Term) -> bool {
        self.arguments(term).len()
            < match *self.head(term) {
                Head::Function(id, _) => self.functions[id].arity,
                Head::Constructor(id) => self.constructors[id].strict.len(),
                Head::Primitive(operation, _) => operation.arity(),
                _ => 0,
            }
    }

    /// Whether it is a constructor with all its fields, a number, or failure.
    pub fn is_data(&self, term: Term) -> bool {
        matches!(
            self.head(term),
            Head::Constructor(_) | Head::Whole(_) | Head::Float(_) | Head::Bottom
        ) && !self.is_partial(term)
    }
}
