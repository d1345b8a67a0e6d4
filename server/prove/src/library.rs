//! The reference definitions in `library/Reference.hs`, and which of them a call means.

use std::collections::HashMap;

use samewise_term::{Binding, Expr, Module, Name, Program, Type};

use crate::lower::Lowering;
use crate::number::Number;
use crate::store::{Head, Kind, Term};
use crate::world::{Origin, World};

/// The module that GHC compiles to make a [`Library`].
pub const REFERENCE_SOURCE: &str = concat!(
    include_str!("../library/Reference.hs"),
    include_str!("../library/StandIns.hs"),
);

/// Types whose instances meet the laws exactly, so that using one assumes nothing.
const PLAIN_TYPES: [&str; 10] = [
    "[]", "Maybe", "Either", "Identity", "(,)", "(,,)", "FUN", "Bool", "Ordering", "()",
];
/// Other types with a lawful `Ord`.
const ORDERED_TYPES: [&str; 3] = ["Text", "ByteString", "Down"];

pub struct Library {
    pub(crate) program: Program,
    /// By the function or method that they define.
    rules: HashMap<Name, Vec<(Scope, usize)>>,
}

/// When a definition holds, in the order in which they are tried.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Scope {
    Exact,
    Whole,
    Lawful,
    /// It is the class's default for the method.
    Inherited,
}

impl Library {
    pub fn new(modules: Vec<Module>) -> Self {
        let mut rules: HashMap<Name, Vec<_>> = HashMap::new();
        for (position, binding) in modules[0].bindings.iter().enumerate() {
            let Some((scope, real, _)) = parts(binding) else {
                continue;
            };
            let function = if let Expr::Apply(function, _) = real {
                function
            } else {
                real
            };
            let (Expr::Global(name) | Expr::Method(name)) = function else {
                continue;
            };
            let name = match scope {
                Scope::Inherited => Name::new(name.module(), &format!("$dm{}", name.text())),
                _ => name.clone(),
            };
            rules.entry(name).or_default().push((scope, position));
        }
        rules.values_mut().for_each(|rules| rules.sort());
        Self {
            program: Program::default().with(modules),
            rules,
        }
    }

    fn binding(&self, position: usize) -> &Binding {
        &self
            .program
            .modules()
            .next()
            .expect("it is one module")
            .bindings[position]
    }
}

/// A definition's scope, the real function, and its model.
fn parts(binding: &Binding) -> Option<(Scope, &Expr, &Expr)> {
    let Expr::Apply(constructor, arguments) = binding.body.under_lambdas() else {
        return None;
    };
    let scope = match constructor.constructors().first()?.name.text() {
        ":=" => Scope::Exact,
        ":#" => Scope::Whole,
        ":~" => Scope::Lawful,
        ":^" => Scope::Inherited,
        _ => return None,
    };
    Some((scope, arguments.first()?, arguments.get(1)?))
}

impl World<'_> {
    /// A call, resolved now if its dictionaries already say what it means.
    pub fn call(&mut self, head: Head, arguments: &[Term]) -> Term {
        self.resolve(&head, arguments, false)
            .unwrap_or_else(|| self.store.make(head, arguments))
    }

    /// With `evaluated`, the dictionaries are as plain as they will get, so laws may be used.
    pub fn resolve(&mut self, head: &Head, arguments: &[Term], evaluated: bool) -> Option<Term> {
        let (Head::Unknown(name) | Head::Method(name)) = head else {
            return None;
        };
        if let Some(term) = self.primitive(name, arguments) {
            return Some(term);
        }
        let library = self.library;
        for &(scope, position) in library.rules.get(name)? {
            let holds = match (scope, arguments.first()) {
                (Scope::Exact | Scope::Inherited, _) => true,
                (Scope::Whole, Some(&instance)) => self.number_of(instance).is_some(),
                (Scope::Lawful, Some(&instance)) => {
                    let is_final = evaluated || self.is_closed(instance);
                    is_final && self.is_lawful(head, instance)
                }
                _ => false,
            };
            if holds && let Some(term) = self.use_rule(name, library.binding(position), arguments) {
                if scope == Scope::Lawful {
                    self.assume_laws(name, arguments[0]);
                }
                return Some(term);
            }
        }
        None
    }

    fn is_closed(&self, instance: Term) -> bool {
        let is_type =
            |&it: &Term| matches!(self.store.head(it), Head::Instance(_) | Head::Constant(_));
        self.store.parts(&[instance]).iter().all(is_type)
    }

    pub fn number_of(&self, instance: Term) -> Option<Number> {
        if let Head::Instance(name) = self.store.head(instance) {
            Number::of(name)
        } else {
            None
        }
    }

    /// Whether `Eq` and `Ord` at this type are a total order. `Double` is not, nor what holds one.
    pub fn is_ordered(&self, instance: Term) -> bool {
        self.store
            .parts(&[instance])
            .into_iter()
            .all(|part| match self.store.head(part) {
                Head::Instance(name) => {
                    Number::of(name).is_some()
                        || PLAIN_TYPES.contains(&name.text())
                        || ORDERED_TYPES.contains(&name.text())
                }
                _ => {
                    self.store.kind(part) == Some(Kind::Instance) && !self.floating.contains(&part)
                }
            })
    }

    pub fn is_lawful(&self, head: &Head, instance: Term) -> bool {
        match (head, self.store.head(instance)) {
            (Head::Method(name), _) if name.module() == "GHC.Classes" => self.is_ordered(instance),
            // Lazy monads break the laws on partial values, so only those defined here are used.
            (_, Head::Instance(name)) => {
                !name.module().ends_with(".Lazy")
                    || name.text() == "StateT"
                    || !name.module().starts_with("Control.Monad.")
            }
            _ => self.store.kind(instance) == Some(Kind::Instance),
        }
    }

    pub fn assume_laws(&mut self, method: &Name, instance: Term) {
        let class = match method.module() {
            "GHC.Classes" => "Eq and Ord",
            "Data.Foldable" => "Foldable",
            module if module.starts_with("Control.Monad.") => "mtl",
            _ if ["<>", "mappend", "mconcat"].contains(&method.text()) => "Monoid",
            _ if ["<|>", "mzero", "mplus"].contains(&method.text()) => "Alternative",
            _ => "Functor, Applicative and Monad",
        };
        let subject = match self.store.head(instance) {
            Head::Instance(name)
                if Number::of(name).is_some() || PLAIN_TYPES.contains(&name.text()) =>
            {
                return;
            }
            Head::Instance(name) => name.text().to_owned(),
            _ => self.show(instance),
        };
        self.assumed.insert(format!("{class} laws for {subject}"));
    }

    /// A function of the library that stands for no real one.
    pub fn helper(&mut self, name: &str) -> Term {
        self.global(Origin::Library, &Name::new("Reference", name).into())
            .expect("the library defines it")
    }

    fn use_rule(&mut self, name: &Name, binding: &Binding, arguments: &[Term]) -> Option<Term> {
        let (_, real, model) = parts(binding)?;
        let mut lowering = Lowering {
            world: self,
            origin: Origin::Library,
            locals: vec![],
        };
        let (dictionaries, _) = lowering.parameters(&binding.body);
        let patterns = if let Expr::Apply(_, patterns) = real {
            &patterns[..]
        } else {
            &[]
        };
        let patterns = patterns
            .iter()
            .map(|it| lowering.term(it))
            .collect::<Option<Vec<_>>>()?;
        let (actual, rest) = arguments.split_at_checked(patterns.len())?;
        let mut bound = vec![];
        if !patterns
            .iter()
            .zip(actual)
            .all(|(&pattern, &actual)| self.match_instance(pattern, actual, &mut bound))
        {
            return None;
        }
        // All dictionaries of one type are one term, so any of them will do for the others.
        let constraints = &binding.function.as_ref()?.signature.constraints;
        let subject = |at: usize| {
            constraints
                .get(at)
                .and_then(|it| it.children().pop().cloned())
        };
        let value = |at: usize| {
            bound
                .iter()
                .find(|it| it.0 == dictionaries[at])
                .map(|it| it.1)
        };
        let alike = |wanted: Option<Type>| {
            (0..dictionaries.len())
                .filter(|&at| subject(at) == wanted)
                .find_map(value)
        };
        let values = (0..dictionaries.len())
            .map(|at| value(at).or_else(|| alike(subject(at))))
            .collect::<Option<Vec<_>>>()?;
        let id = self.define(
            Origin::Library,
            &binding.name.clone().into(),
            name.text(),
            |lowering| {
                let (dictionaries, _) = lowering.parameters(&binding.body);
                let (own, body) = lowering.parameters(model);
                Some(([dictionaries, own].concat(), lowering.term(body)?))
            },
        );
        Some(
            self.store
                .make(Head::Function(id), &[&values[..], rest].concat()),
        )
    }

    fn match_instance(&self, pattern: Term, actual: Term, bound: &mut Vec<(Term, Term)>) -> bool {
        match (self.store.head(pattern), self.store.head(actual)) {
            (Head::Constant(_), _) => true,
            (_, Head::Constant(_)) => false,
            (Head::Variable(_), _) => {
                bound.push((pattern, actual));
                true
            }
            (wanted, found) => {
                let mut pairs = self
                    .store
                    .arguments(pattern)
                    .iter()
                    .zip(self.store.arguments(actual));
                wanted == found
                    && pairs.all(|(&pattern, &actual)| self.match_instance(pattern, actual, bound))
            }
        }
    }
}
