//! From Core to terms.

use samewise_term::{Alternative, Expr, Head as CoreHead, Literal, Name, Reference, Side, Test};

use crate::float::Precision;
use crate::instances::is_derived_order;
use crate::number::Number;
use crate::store::{Body, Head, Kind, SUPERCLASS, Term};
use crate::world::{Origin, World};

/// Boxes around a machine number, which mean the same as the number.
const BOXES: [&str; 2] = ["GHC.Types I#", "GHC.Types C#"];

/// `None` throughout means Core that the prover does not understand.
pub(crate) struct Lowering<'w, 'a> {
    pub world: &'w mut World<'a>,
    pub origin: Origin,
    /// The top-level function, which is what the message of a missing case names.
    pub place: &'w str,
    pub failures: usize,
    /// By de Bruijn level.
    pub locals: Vec<Term>,
}

impl World<'_> {
    /// `None` for what is not the project's, or the reference library's, own code.
    pub fn global(&mut self, origin: Origin, reference: &Reference) -> Option<Term> {
        if let (Origin::Version(Side::New), Some(old)) = (origin, self.unchanged.get(reference)) {
            return self.global(Origin::Version(Side::Old), old);
        }
        if origin != Origin::Library && self.ambient.contains(&reference.name) {
            return Some(self.store.atom(Head::Unknown(reference.name.clone())));
        }
        let program = self.program(origin);
        let code = program.code(reference)?;
        let name = reference.method.as_ref().unwrap_or(&reference.name).text();
        let is_new = !self.lowered.contains_key(&(origin, reference.clone()));
        let id = self.define(
            origin,
            reference,
            name.trim_start_matches("$c"),
            |lowering| {
                if origin == Origin::Version(Side::Old) && lowering.world.hidden.contains(reference)
                {
                    return None;
                }
                // A method of an instance with a context is under that context's lambdas.
                let whole = program.binding(&reference.name)?.body();
                let (mut parameters, inner) = lowering.parameters(whole);
                let body = match (&reference.method, program.instance(&reference.name), inner) {
                    (Some(_), _, Expr::Dictionary(_)) => {
                        let (more, body) = lowering.parameters(code);
                        parameters.extend(more);
                        lowering.term(body)?
                    }
                    (_, None, _) | (None, _, Expr::Dictionary(_)) => lowering.term(inner)?,
                    // A class with one method has that method for its dictionary.
                    (_, Some(instance), _)
                        if instance.methods.len() != 1 || matches!(inner, Expr::Let(..)) =>
                    {
                        return None;
                    }
                    (Some(_), ..) => lowering.term(inner)?,
                    (None, Some(instance), _) => {
                        let method = &instance.methods[0].0;
                        parameters.truncate(instance.context);
                        let name = reference.name.clone();
                        let code = lowering.world.global(
                            origin,
                            &Reference {
                                name,
                                method: Some(method.clone()),
                            },
                        )?;
                        let field = lowering.world.store.apply(code, &parameters);
                        if parameters.len() != instance.context {
                            return None;
                        }
                        lowering
                            .world
                            .store
                            .make(Head::Dictionary([method.clone()].into()), &[field])
                    }
                };
                Some((parameters, body))
            },
        );
        if is_new && name.starts_with("$f") && is_derived_order(program, reference) {
            self.derived_orders.insert(id);
        }
        Some(self.store.atom(Head::Function(id)))
    }
}

impl Lowering<'_, '_> {
    /// Binds the leading lambdas.
    pub fn parameters<'e>(&mut self, mut expr: &'e Expr) -> (Vec<Term>, &'e Expr) {
        let mut parameters = vec![];
        loop {
            expr = match expr {
                Expr::Branch(_, body) => body,
                Expr::Lambda(name, body) => {
                    parameters.push(self.bind(name));
                    body
                }
                _ => return (parameters, expr),
            }
        }
    }

    fn bind(&mut self, name: &str) -> Term {
        let variable = self.world.store.fresh(Kind::Any, name);
        self.locals.push(variable);
        variable
    }

    pub fn term(&mut self, expr: &Expr) -> Option<Term> {
        let depth = self.locals.len();
        let term = self.unscoped(expr);
        self.locals.truncate(depth);
        term
    }

    fn unscoped(&mut self, expr: &Expr) -> Option<Term> {
        Some(match expr {
            Expr::Local(level) => *self.locals.get(*level as usize)?,
            Expr::Branch(_, body) => self.term(body)?,
            Expr::Literal(literal) => self.literal(literal),
            Expr::Failure => self.world.failure(self.place),
            Expr::Erased => self.world.store.atom(Head::Constant("_".into())),
            Expr::Lambda(..) => {
                let (parameters, body) = self.parameters(expr);
                let body = self.term(body)?;
                self.world.lambda(&parameters, body)
            }
            Expr::Let(definitions, body) => {
                self.definitions(definitions)?;
                self.term(body)?
            }
            Expr::Case(subject, name, alternatives) => self.case(subject, name, alternatives)?,
            Expr::Dictionary(fields) => {
                let terms = fields
                    .iter()
                    .map(|it| self.term(&it.1))
                    .collect::<Option<Vec<_>>>()?;
                let is_plain = |name| self.world.is_plain_superclass(self.origin, name);
                let names = fields
                    .iter()
                    .map(|(name, _)| {
                        if is_plain(name) {
                            SUPERCLASS.into()
                        } else {
                            name.clone()
                        }
                    })
                    .collect();
                self.world.store.make(Head::Dictionary(names), &terms)
            }
            Expr::Apply(function, arguments) => self.application(expr, function, arguments)?,
            Expr::Global(_) | Expr::Method(_) | Expr::Constructor(_) => {
                self.application(expr, expr, &[])?
            }
        })
    }

    fn literal(&mut self, literal: &Literal) -> Term {
        match whole(literal) {
            Some(number) => self
                .world
                .literal(number, matches!(literal, Literal::Char(_))),
            None => self
                .world
                .store
                .atom(Head::Constant(format!("{literal:?}").into())),
        }
    }

    fn terms<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) -> Option<Vec<Term>> {
        exprs.into_iter().map(|it| self.term(it)).collect()
    }

    fn application(&mut self, whole: &Expr, function: &Expr, arguments: &[Expr]) -> Option<Term> {
        let program = self.world.program(self.origin);
        if let (Expr::Method(method), (CoreHead::Reference(reference), rest)) =
            (function, whole.parts())
            && program
                .instance(&reference.name)
                .is_some_and(|it| it.methods.iter().any(|it| it.0 == *method))
        {
            let (function, rest) = (
                self.world.global(self.origin, &reference)?,
                self.terms(rest)?,
            );
            return Some(self.world.store.apply(function, &rest));
        }
        if let (Expr::Global(name), [first, rest @ ..]) = (function, arguments)
            && let Some(term) = self.special(name, first, rest)
        {
            return Some(term);
        }
        if let (Expr::Constructor(it), [Expr::Literal(Literal::Fraction(above, below))]) =
            (function, arguments)
            && let Some(number) =
                Precision::of(&it.name).and_then(|it| it.of_fraction(above, below))
        {
            return Some(self.world.float(number));
        }
        let arguments = self.terms(arguments)?;
        let function = match function {
            // One term stands for all of a type's dictionaries, and a method is sought in superclasses.
            Expr::Method(name)
                if self.world.is_plain_superclass(self.origin, name) && arguments.len() == 1 =>
            {
                return Some(arguments[0]);
            }
            Expr::Method(name) => {
                return Some(self.world.call(Head::Method(name.clone()), &arguments));
            }
            Expr::Global(name) => match self.world.global(self.origin, &name.clone().into()) {
                Some(function) => function,
                None => return self.library(name, &arguments),
            },
            Expr::Constructor(it) if BOXES.contains(&it.name.as_str()) => {
                return arguments.first().copied();
            }
            Expr::Constructor(it) if it.name.text() == "W#" => return arguments.first().copied(),
            Expr::Constructor(it) if it.name.text().ends_with('#') => {
                self.world.store.atom(Head::Constant(it.name.text().into()))
            }
            Expr::Constructor(it) => self.constructor(it)?,
            other => self.term(other)?,
        };
        Some(self.world.store.apply(function, &arguments))
    }

    /// Strict fields are evaluated here, so that a constructor is always a value.
    fn constructor(&mut self, core: &samewise_term::Constructor) -> Option<Term> {
        if !core.is_plain {
            return None;
        }
        let head = Head::Constructor(self.world.constructor(self.origin, core));
        if !core.strict.contains(&true) {
            return Some(self.world.store.atom(head));
        }
        let fields = Vec::from_iter(
            core.strict
                .iter()
                .map(|_| self.world.store.fresh(Kind::Any, "x")),
        );
        let mut term = self.world.store.make(head, &fields);
        for (&field, _) in fields.iter().zip(&core.strict).rev().filter(|it| *it.1) {
            term = self.world.after(field, term);
        }
        Some(self.world.lambda(&fields, term))
    }

    fn library(&mut self, name: &Name, arguments: &[Term]) -> Option<Term> {
        if name.as_str() == "GHC.Prim dataToTag#" {
            self.world.reflector = Some(name.text().to_owned());
        }
        if self.origin == Origin::Library && name.as_str() == "GHC.Err undefined" {
            // Each has a message of its own.
            self.failures += 1;
            return Some(
                self.world
                    .failure(&format!("{} {}", self.place, self.failures)),
            );
        }
        let mut instances = self
            .world
            .program(self.origin)
            .modules()
            .flat_map(|it| &it.library_instances);
        let Some(instance) =
            instances.find(|it| it.dictionary == *name && it.context == arguments.len())
        else {
            // GHC numbers its own names afresh in each compilation, and a dictionary that holds
            // itself is named by its place.
            return (!name.is_generated() && name.module() != "enclosing")
                .then(|| self.world.call(Head::Unknown(name.clone()), arguments));
        };
        let absent = self.world.store.atom(Head::Constant("_".into()));
        let parameters = Vec::from_iter(
            instance
                .parameters
                .iter()
                .map(|it| it.map_or(absent, |at| arguments[at])),
        );
        Some(
            self.world
                .store
                .make(Head::Instance(instance.data_type.clone()), &parameters),
        )
    }

    /// Strings, and the numbering of constructors that derived instances use.
    fn special(&mut self, name: &Name, first: &Expr, rest: &[Expr]) -> Option<Term> {
        match (name.as_str(), first, rest) {
            (
                "GHC.CString unpackCString#" | "GHC.CString unpackCStringUtf8#",
                Expr::Literal(Literal::Bytes(bytes)),
                [],
            ) => {
                let (nil, cons) = (self.world.built_in("[]"), self.world.built_in(":"));
                let end = self.world.store.atom(Head::Constructor(nil));
                let is_utf8 = name.text().contains("Utf8");
                Some(
                    str::from_utf8(bytes)
                        .ok()
                        .filter(|it| is_utf8 || it.is_ascii())?
                        .chars()
                        .rfold(end, |rest, character| {
                            let character = self.world.literal(character as i128, true);
                            self.world
                                .store
                                .make(Head::Constructor(cons), &[character, rest])
                        }),
                )
            }
            ("GHC.Prim tagToEnum#" | "GHC.Prim dataToTag#", Expr::Apply(_, all), [subject]) => {
                let all = all.iter().flat_map(Expr::constructors);
                let all = Vec::from_iter(all.map(|it| self.world.constructor(self.origin, it)));
                let subject = self.term(subject)?;
                let world = &mut *self.world;
                if name.text() == "dataToTag#" {
                    let cases = all
                        .iter()
                        .zip(0..)
                        .map(|(&id, tag)| (id, world.store.atom(Head::Whole(tag))))
                        .collect();
                    let variable = world.store.fresh(Kind::Any, "x");
                    let case = world.lift(&[variable], Body::Case(cases, None), &[]);
                    return Some(world.store.apply(case, &[subject]));
                }
                // Derived code checks the range first.
                let (&last, others) = all.split_last()?;
                let last = world.store.atom(Head::Constructor(last));
                Some(
                    others
                        .iter()
                        .enumerate()
                        .rfold(last, |otherwise, (tag, &id)| {
                            let (test, value) = (
                                world.equals(Number::INT, subject, tag as i128),
                                world.store.atom(Head::Constructor(id)),
                            );
                            world.conditional(test, value, otherwise)
                        }),
                )
            }
            _ => None,
        }
    }

    /// Sharing does not bear on meaning, so a plain `let` is substituted.
    fn definitions(&mut self, definitions: &[(Box<str>, Expr)]) -> Option<()> {
        let depth = self.locals.len();
        let (mut used, mut is_recursive) = (vec![], false);
        for (_, value) in definitions {
            value.walk(|head, _| match head {
                CoreHead::Local(level) if (level as usize) < depth => {
                    used.push(self.locals[level as usize])
                }
                CoreHead::Local(level) => {
                    is_recursive |= (level as usize) < depth + definitions.len()
                }
                _ => {}
            });
        }
        if !is_recursive {
            for (name, _) in definitions {
                self.bind(name);
            }
            let values = self.terms(definitions.iter().map(|it| &it.1))?;
            self.locals.splice(depth.., values);
            return Some(());
        }
        let captured = self.world.store.free_variables(&used);
        let reading = self.reading(definitions, &captured);
        let known = self.world.loops.get(&reading).cloned();
        let is_known = known.is_some();
        let ids = known.unwrap_or_else(|| {
            let declare =
                |it: &(Box<str>, Expr)| self.world.declare(self.origin, &it.0, captured.len());
            definitions.iter().map(declare).collect()
        });
        self.locals.extend(
            ids.iter()
                .map(|&id| self.world.store.make(Head::Function(id), &captured)),
        );
        if is_known {
            return Some(());
        }
        for (&id, (_, value)) in ids.iter().zip(definitions) {
            let (own, body) = self.parameters(value);
            let body = self.term(body)?;
            self.locals.truncate(depth + definitions.len());
            self.world
                .complete(id, &[&captured[..], &own].concat(), body);
        }
        self.world.loops.insert(reading, ids);
        Some(())
    }

    fn case(&mut self, subject: &Expr, name: &str, alternatives: &[Alternative]) -> Option<Term> {
        let subject = self.term(subject)?;
        if alternatives
            .iter()
            .any(|it| matches!(it.test, Test::Literal(_)))
        {
            self.locals.push(subject);
            return self.literal_case(subject, alternatives);
        }
        let binder = self.bind(name);
        let depth = self.locals.len();
        let (mut cases, mut fields, mut otherwise) = (vec![], vec![], None);
        for alternative in alternatives {
            match &alternative.test {
                Test::Constructor(it) if BOXES.contains(&it.name.as_str()) => {
                    self.locals.push(binder);
                    otherwise = Some(self.term(&alternative.body)?);
                }
                Test::Constructor(it) if it.is_plain && !it.name.text().ends_with('#') => {
                    fields.push(Vec::from_iter(
                        alternative.fields.iter().map(|name| self.bind(name)),
                    ));
                    cases.push((
                        self.world.constructor(self.origin, it),
                        self.term(&alternative.body)?,
                    ));
                }
                Test::Default => otherwise = Some(self.term(&alternative.body)?),
                _ => return None,
            }
            self.locals.truncate(depth);
        }
        let case = self
            .world
            .lift(&[binder], Body::Case(cases.into(), otherwise), &fields);
        Some(self.world.store.apply(case, &[subject]))
    }

    /// Only `Int` and `Char` are ever unboxed here, so the literal tells the type.
    fn literal_case(&mut self, subject: Term, alternatives: &[Alternative]) -> Option<Term> {
        let (otherwise, tests) = alternatives
            .split_first()
            .filter(|it| matches!(it.0.test, Test::Default))?;
        let mut term = self.term(&otherwise.body)?;
        for alternative in tests.iter().rev() {
            let Test::Literal(literal) = &alternative.test else {
                return None;
            };
            let number = if matches!(literal, Literal::Char(_)) {
                Number::CHAR
            } else {
                Number::INT
            };
            let (test, body) = (
                self.world.equals(number, subject, whole(literal)?),
                self.term(&alternative.body)?,
            );
            term = self.world.conditional(test, body, term);
        }
        Some(term)
    }
}

fn whole(literal: &Literal) -> Option<i128> {
    match literal {
        Literal::Char(code) => Some((*code).into()),
        Literal::Whole(digits) => digits.parse().ok(),
        _ => None,
    }
}
