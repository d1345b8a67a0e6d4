//! Reads a refined type, or a plain Haskell one, with its aliases expanded.

use std::cell::Cell;

use super::annotation::{Alias, BUILT_IN};
use super::phrase::{Phrase, split_once};
use super::scope::{Declared, Limit, Meaning, Scope, Unreadable};
use crate::lexer::Kind;

pub struct Type<'a> {
    /// The number by which refinements know its value.
    pub value: usize,
    pub binder: Option<&'a str>,
    /// A constructor or a variable, or one of `_`, `->`, `[]` and `()`, the last for any tuple.
    pub head: Result<&'a str, Unreadable>,
    pub parts: Vec<Type<'a>>,
    pub refinements: Vec<(&'a [Phrase], Scope<'a>)>,
    /// The inside of `<{\x y -> …}>`, which relates each element of a list to the later ones.
    pub order: Option<(&'a [Phrase], Scope<'a>)>,
    pub written: &'a [Phrase],
}

impl<'a> Type<'a> {
    /// The arguments, and the final result.
    pub fn split_function(&self) -> (Vec<&Type<'a>>, &Type<'a>) {
        let (mut arguments, mut result) = (Vec::new(), self);
        while let (Ok("->"), [argument, rest]) = (&result.head, &result.parts[..]) {
            arguments.push(argument);
            result = rest;
        }
        (arguments, result)
    }

    pub fn holds_function(&self) -> bool {
        self.head == Ok("->") || self.parts.iter().any(Type::holds_function)
    }
}

pub fn refined<'a>(declared: &'a Declared, phrases: &'a [Phrase]) -> Type<'a> {
    // A termination metric says nothing about inputs.
    let phrases = split_once(phrases, "/").map_or(phrases, |it| it.0);
    Reader::new(declared, true).fresh(phrases, &Scope::default())
}

pub fn plain<'a>(declared: &'a Declared, phrases: &'a [Phrase]) -> Type<'a> {
    Reader::new(declared, false).fresh(phrases, &Scope::default())
}

struct Reader<'a> {
    declared: &'a Declared<'a>,
    is_refined: bool,
    values: Cell<usize>,
    limit: Limit,
}

impl<'a> Reader<'a> {
    fn new(declared: &'a Declared, is_refined: bool) -> Reader<'a> {
        Reader {
            declared,
            is_refined,
            values: Cell::new(0),
            limit: Limit::default(),
        }
    }

    /// A part that cannot be read spoils no other, since it may be only a postcondition.
    fn fresh(&self, phrases: &'a [Phrase], scope: &Scope<'a>) -> Type<'a> {
        let mut ty = Type {
            value: self.values.replace(self.values.get() + 1),
            binder: None,
            head: Ok("_"),
            parts: Vec::new(),
            refinements: Vec::new(),
            order: None,
            written: phrases,
        };
        if let Err(unreadable) = self.read(&mut ty, phrases, scope) {
            ty.head = Err(unreadable);
        }
        ty
    }

    fn read(
        &self,
        ty: &mut Type<'a>,
        phrases: &'a [Phrase],
        scope: &Scope<'a>,
    ) -> Result<(), Unreadable> {
        self.limit.step(|| {
            if phrases.first().is_some_and(|it| it == "forall") {
                let dot = phrases.iter().position(|it| it == "." || it == ">.");
                return self.read(ty, &phrases[dot.ok_or("this forall")? + 1..], scope);
            }
            let Some(at) = phrases.iter().position(|it| it == "->" || it == "=>") else {
                return self.operand(ty, phrases, scope);
            };
            let (first, rest) = (&phrases[..at], &phrases[at + 1..]);
            if &phrases[at] == "=>" {
                return self.read(ty, rest, scope);
            }
            let argument = self.fresh(first, scope);
            let scope = match binder(first).or_else(|| binder(braced(first)?)) {
                Some((name, _)) => &scope.with(name, Meaning::Value(argument.value)),
                None => scope,
            };
            (ty.head, ty.parts) = (Ok("->"), vec![argument, self.fresh(rest, scope)]);
            Ok(())
        })
    }

    /// A type with no arrow outside brackets.
    fn operand(
        &self,
        ty: &mut Type<'a>,
        phrases: &'a [Phrase],
        scope: &Scope<'a>,
    ) -> Result<(), Unreadable> {
        if let Some((name, rest)) = binder(phrases) {
            ty.binder.get_or_insert(name);
            return self.read(ty, rest, &scope.with(name, Meaning::Value(ty.value)));
        }
        if let Some(inside) = braced(phrases) {
            let (scope, rest) = match binder(inside) {
                Some((name, rest)) => {
                    ty.binder.get_or_insert(name);
                    (scope.with(name, Meaning::Value(ty.value)), rest)
                }
                None => (scope.clone(), inside),
            };
            let (base, refinement) = split_once(rest, "|").unwrap_or((&[], rest));
            if !base.is_empty() {
                self.read(ty, base, &scope)?;
            }
            ty.refinements.push((refinement, scope));
            return Ok(());
        }
        match phrases {
            [list, open, order, close]
                if list == "[]" && open == "<" && order == "{}" && close == ">" =>
            {
                ty.order = Some((&order.inside, scope.clone()));
                self.read(ty, &phrases[..1], scope)?;
            }
            [list] if list == "[]" => {
                (ty.head, ty.parts) = (Ok("[]"), vec![self.fresh(&list.inside, scope)]);
            }
            [tuple] if tuple == "()" => {
                let fields = Vec::from_iter(tuple.inside.split(|it| it == ","));
                if fields.len() == 1 && !tuple.inside.is_empty() {
                    return self.read(ty, &tuple.inside, scope);
                }
                ty.head = Ok("()");
                let mut scope = scope.clone();
                for field in fields.into_iter().filter(|it| !it.is_empty()) {
                    let part = self.fresh(field, &scope);
                    if let Some((name, _)) = binder(field) {
                        scope = scope.with(name, Meaning::Value(part.value));
                    }
                    ty.parts.push(part);
                }
            }
            [number] if number.kind == Kind::Literal => {}
            [name, arguments @ ..]
                if matches!(name.kind, Kind::Variable | Kind::Constructor)
                    && arguments.iter().all(|it| it.kind != Kind::Operator) =>
            {
                self.application(ty, name, arguments, scope)?;
            }
            _ if phrases.iter().any(|it| it == "<") => return Err("an abstract refinement".into()),
            _ => return Err("this type".into()),
        }
        Ok(())
    }

    fn application(
        &self,
        ty: &mut Type<'a>,
        head: &'a Phrase,
        arguments: &'a [Phrase],
        scope: &Scope<'a>,
    ) -> Result<(), Unreadable> {
        let name = head.unqualified();
        if let Some(Meaning::Given(given, outer)) = scope.get(&head.word) {
            self.read(ty, given, outer)?;
        } else if let Some(alias) = self.alias(head) {
            // An alias's binder is no name for the value outside it.
            let binder = ty.binder;
            self.read(
                ty,
                &alias.body,
                &scope.entering(alias, arguments).ok_or(name)?,
            )?;
            ty.binder = binder;
            return Ok(());
        } else if self.is_refined && head.kind == Kind::Constructor && !self.declared.is_type(name)
        {
            return Err(name.into());
        } else {
            ty.head = Ok(name);
        }
        ty.parts
            .extend(arguments.chunks(1).map(|it| self.fresh(it, scope)));
        Ok(())
    }

    fn alias(&self, head: &Phrase) -> Option<&'a Alias> {
        let Declared {
            module,
            synonyms,
            own,
            ..
        } = self.declared;
        let name = super::local_name(module, &head.word);
        let built_in = || BUILT_IN.types.get(name).filter(|_| !own.contains(name));
        let refined = module.annotations.types.get(name).or_else(built_in);
        refined
            .filter(|_| self.is_refined)
            .or_else(|| synonyms.get(name))
    }
}

/// The name and the rest of `name:rest`. A tuple's field takes two colons.
fn binder(phrases: &[Phrase]) -> Option<(&str, &[Phrase])> {
    match phrases {
        [name, colon, rest @ ..] if colon == ":" || colon == "::" => Some((&name.word, rest)),
        _ => None,
    }
}

fn braced(phrases: &[Phrase]) -> Option<&[Phrase]> {
    match phrases {
        [only] if only == "{}" => Some(&only.inside),
        _ => None,
    }
}
