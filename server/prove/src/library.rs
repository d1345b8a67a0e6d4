//! The reference definitions and laws in `library/`, and which of them a call means.

use std::collections::HashMap;

use samewise_term::{Binding, Expr, Module, Name, Program, Reference, Type};

use crate::catching::forces_in_order;
use crate::store::{Body, FunctionId, Head, Term};
use crate::world::{Origin, World};

/// The module that GHC compiles to make a [`Library`].
pub const REFERENCE_SOURCE: &str = concat!(
    include_str!("../library/Reference.hs"),
    include_str!("../library/StandIns.hs"),
    include_str!("../library/Basics.hs"),
    include_str!("../library/Lists.hs"),
    include_str!("../library/Classes.hs"),
    include_str!("../library/Transformers.hs"),
    include_str!("../library/Containers.hs"),
    include_str!("../library/IntContainers.hs"),
);

pub struct Library {
    pub(crate) program: Program,
    /// By the function or method that they are about.
    rules: HashMap<Name, Vec<Rule>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rule {
    scope: Scope,
    position: usize,
    /// It has variables, and holds only where those without a prime are total.
    is_law: bool,
}

/// When a definition holds, in the order in which they are tried.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Scope {
    Exact,
    Whole,
    Untied,
    Lawful,
    /// It is the class's default for the method.
    Inherited,
}

impl Library {
    pub fn new(module: Module) -> Self {
        let mut rules: HashMap<Name, Vec<_>> = HashMap::new();
        for (position, binding) in module.bindings.iter().enumerate() {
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
            rules.entry(name).or_default().push(Rule {
                scope,
                position,
                is_law: parameter_names(binding).len() > constraints(binding).len(),
            });
        }
        rules.values_mut().for_each(|rules| rules.sort());
        Self {
            program: Program::default().with([module]),
            rules,
        }
    }

    pub(crate) fn has_laws(&self, name: &Name) -> bool {
        self.rules(name).iter().any(|it| it.is_law)
    }

    fn rules(&self, name: &Name) -> &[Rule] {
        self.rules.get(name).map_or(&[], |it| it)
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
    let Expr::Apply(constructor, arguments) = binding.body().under_lambdas() else {
        return None;
    };
    let scope = match constructor.constructors().first()?.name.text() {
        ":=" => Scope::Exact,
        ":#" => Scope::Whole,
        ":!" => Scope::Untied,
        ":~" => Scope::Lawful,
        ":^" => Scope::Inherited,
        _ => return None,
    };
    Some((scope, arguments.first()?, arguments.get(1)?))
}

fn constraints(binding: &Binding) -> &[Type] {
    let function = binding.function.as_ref();
    function.map_or(&[], |it| &it.signature.constraints)
}

/// A rule's dictionaries, and then its variables.
fn parameter_names(binding: &Binding) -> Vec<&str> {
    let (mut names, mut expr) = (vec![], binding.body());
    loop {
        expr = match expr {
            Expr::Branch(_, body) => body,
            Expr::Lambda(name, body) => {
                names.push(&**name);
                body
            }
            _ => return names,
        }
    }
}

impl World<'_> {
    /// A call, resolved now if its dictionaries already say what it means.
    pub fn call(&mut self, head: Head, arguments: &[Term]) -> Term {
        let outer = std::mem::take(&mut self.assumed);
        let resolved = self.resolve(&head, arguments, false);
        self.assumed_in_lowering
            .extend(std::mem::replace(&mut self.assumed, outer));
        resolved.unwrap_or_else(|| self.store.make(head, arguments))
    }

    /// With `evaluated`, the dictionaries are as plain as they will get, so laws may be used.
    pub fn resolve(&mut self, head: &Head, arguments: &[Term], evaluated: bool) -> Option<Term> {
        let (Head::Unknown(name) | Head::Method(name)) = head else {
            return None;
        };
        if let Some(term) = self.primitive(name, arguments) {
            return Some(term);
        }
        let definitions = self.library.rules(name).iter().filter(|it| !it.is_law);
        definitions
            .copied()
            .find_map(|rule| self.use_rule(rule, (head, name), arguments, evaluated))
    }

    /// As [`Self::resolve`], and by laws too, for arguments in normal form.
    pub fn rewrite(&mut self, head: &Head, name: &Name, arguments: &[Term]) -> Option<Term> {
        let mut rules = self.library.rules(name).iter();
        rules.find_map(|&rule| self.use_rule(rule, (head, name), arguments, true))
    }

    /// Whether a rule for `function` has a last argument with the head and arity of `term`.
    pub fn has_rule_for(&mut self, function: &Name, term: Term) -> bool {
        let library = self.library;
        library.rules(function).iter().any(|rule| {
            let patterns = self.patterns(library.binding(rule.position));
            let shape = |it| (self.store.head(it), self.store.arguments(it).len());
            patterns.is_some_and(|it| it.last().is_some_and(|&it| shape(it) == shape(term)))
        })
    }

    /// A function of the library that stands for no real one.
    pub fn helper(&mut self, name: &str) -> Term {
        self.global(Origin::Library, &Name::new("Reference", name).into())
            .expect("the library defines it")
    }

    pub fn lowered_helper(&self, name: &str) -> Option<FunctionId> {
        let key = (Origin::Library, Name::new("Reference", name).into());
        self.lowered.get(&key).copied()
    }

    fn is_in_scope(
        &mut self,
        scope: Scope,
        (head, name): (&Head, &Name),
        arguments: &[Term],
        evaluated: bool,
    ) -> bool {
        let Some(&instance) = arguments.first() else {
            return matches!(scope, Scope::Exact | Scope::Inherited);
        };
        match scope {
            Scope::Exact | Scope::Inherited => true,
            Scope::Whole => self.number_of(instance).is_some(),
            Scope::Untied => self.is_untied(instance),
            Scope::Lawful => {
                // Each instance has its own message for an empty structure.
                !(self.keeps_messages && name.module() == "Data.Foldable" && name.text() != "foldr")
                    && (evaluated || self.is_closed(instance))
                    && self.is_lawful(head, instance)
                    && self.hides_no_difference(name, arguments)
            }
        }
    }

    /// Lawful instances still differ in which partial values they look at, and in what order.
    fn hides_no_difference(&mut self, method: &Name, arguments: &[Term]) -> bool {
        match (method.module(), method.text(), arguments) {
            ("GHC.Classes", "/=", _) => true,
            ("GHC.Classes", _, [order, operands @ ..]) => {
                self.is_closed(*order)
                    || (operands.len() == 2 && operands.iter().all(|&it| self.is_total(it)))
            }
            // These take it from the monoid that they wrap.
            ("GHC.Base", "mconcat", &[monoid, ..]) => {
                !matches!(self.store.head(monoid), Head::Instance(it) if ["Const", "Identity"].contains(&it.text()))
            }
            // A tree is folded in its own shape, which only an associative monoid hides.
            ("Data.Foldable", "foldMap", _) => {
                arguments.get(1).is_some_and(|&it| self.is_associative(it))
            }
            _ => true,
        }
    }

    fn is_closed(&self, instance: Term) -> bool {
        let is_type =
            |&it: &Term| matches!(self.store.head(it), Head::Instance(_) | Head::Constant(_));
        self.store.parts(&[instance]).iter().all(is_type)
    }

    fn use_rule(
        &mut self,
        rule: Rule,
        (head, name): (&Head, &Name),
        arguments: &[Term],
        evaluated: bool,
    ) -> Option<Term> {
        if !self.is_in_scope(rule.scope, (head, name), arguments, evaluated) {
            return None;
        }
        let binding = self.library.binding(rule.position);
        let patterns = self.patterns(binding)?;
        let (actual, rest) = arguments.split_at_checked(patterns.len())?;
        let names = parameter_names(binding);
        let mut bound = vec![None; names.len()];
        let mut pairs = patterns.iter().zip(actual);
        if !pairs.all(|(&pattern, &actual)| self.fits(pattern, actual, &mut bound)) {
            return None;
        }
        // All dictionaries of one type are one term, so any of them will do for the others.
        let constraints = constraints(binding);
        let subject = |at: usize| constraints[at].children().pop();
        let alike = |at: usize| {
            let others = (0..constraints.len()).filter(|_| at < constraints.len());
            others
                .filter(|&it| subject(it) == subject(at))
                .find_map(|it| bound[it])
        };
        let values = (0..bound.len())
            .map(|at| bound[at].or_else(|| alike(at)))
            .collect::<Option<Vec<_>>>()?;
        let mut variables = names.iter().zip(&values).skip(constraints.len());
        if !variables.all(|(name, &it)| name.ends_with('\'') || self.is_total(it)) {
            return None;
        }
        let (_, _, model) = parts(binding)?;
        let id = self.define(
            Origin::Library,
            &binding.name.clone().into(),
            name.text(),
            |lowering| {
                let (parameters, _) = lowering.parameters(binding.body());
                let (own, body) = lowering.parameters(model);
                Some(([parameters, own].concat(), lowering.term(body)?))
            },
        );
        if self.keeps_messages && !forces_in_order(name) {
            self.unordered.insert(id);
        }
        if rule.scope == Scope::Lawful {
            self.assume_laws(name, arguments[0]);
        }
        Some(
            self.store
                .make(Head::Function(id), &[&values[..], rest].concat()),
        )
    }

    /// The arguments on a rule's left side. They are kept as a function's body, to be lowered once.
    fn patterns(&mut self, binding: &Binding) -> Option<Vec<Term>> {
        let (_, Expr::Apply(_, patterns), _) = parts(binding)? else {
            return Some(vec![]);
        };
        let key = Reference {
            name: binding.name.clone(),
            method: Some("Reference patterns".into()),
        };
        let id = self.define(Origin::Library, &key, "patterns", |lowering| {
            let (parameters, _) = lowering.parameters(binding.body());
            let terms = patterns.iter().map(|it| lowering.term(it));
            let terms = terms.collect::<Option<Vec<_>>>()?;
            let all = Head::Constant("patterns".into());
            Some((parameters, lowering.world.store.make(all, &terms)))
        });
        match self.store.functions[id].body {
            Body::Term(all) => Some(self.store.arguments(all).to_vec()),
            _ => None,
        }
    }

    fn fits(&self, pattern: Term, actual: Term, bound: &mut [Option<Term>]) -> bool {
        // An instance has this for a type parameter whose dictionary it does not need.
        let is_absent = |head: &Head| matches!(head, Head::Constant(text) if &**text == "_");
        let [patterns, arguments] = [pattern, actual].map(|it| self.store.arguments(it));
        match (self.store.head(pattern), self.store.head(actual)) {
            (wanted, _) if is_absent(wanted) => true,
            (_, found) if is_absent(found) => false,
            (&Head::Parameter(at), _) => {
                patterns.is_empty() && *bound[at].get_or_insert(actual) == actual
            }
            (wanted, found) => {
                let mut pairs = patterns.iter().zip(arguments);
                wanted == found
                    && (patterns.len() == arguments.len() || matches!(found, Head::Instance(_)))
                    && pairs.all(|(&pattern, &actual)| self.fits(pattern, actual, bound))
            }
        }
    }
}
