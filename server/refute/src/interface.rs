//! Which of the project's types are abstract, and what their users can call.

use samewise_ghc::{Error, Expression};
use samewise_term::{Name, Side, Signature, Type};

use crate::exposure::{is_marked_unsafe, is_private, public_ancestors};
use crate::matching::{Matcher, arguments};
use crate::target::{Declared, Loaded, unless_rejected};
use crate::template::qualified;

/// The methods of library classes that are used; the rest follow from them.
const METHODS: [&str; 10] = [
    "mempty",
    "<>",
    "fromInteger",
    "+",
    "fromString",
    "pure",
    "def",
    "toList",
    "==",
    "compare",
];

#[derive(Clone, Copy)]
pub(crate) struct Operation<'a> {
    pub name: &'a Name,
    pub signature: &'a Signature,
}

impl<'b> Matcher<'_, 'b> {
    pub(crate) fn is_abstract(&mut self, side: Side, ty: &Type) -> Result<bool, Error> {
        let (loaded, name) = (self.loaded(side), ty.name().expect("it is data"));
        let escapes = |module| exports(loaded, module).iter().any(|it| gives(it, name));
        let Some(declared) = loaded.program.data_types().find(|it| it.name == *name) else {
            return Ok(false);
        };
        // A type that never leaves its module is as open as the private functions that use it.
        if !declared.constructors_exported {
            return Ok(declared.exported || escapes(name.module()));
        }
        let Some(facade) = facade(loaded, name) else {
            return Ok(false);
        };
        if declared.fields.is_empty() || !(escapes(name.module()) || escapes(facade)) {
            return Ok(false);
        }
        Ok(match self.layout(side, ty)? {
            Some(it) => !self.exports_all(loaded.base, facade, ty, &it.constructors)?,
            None => true,
        })
    }

    /// All that the type's own module, or its facade, offers for it.
    pub(crate) fn interface(&mut self, side: Side, ty: &Name) -> Result<Vec<Operation<'b>>, Error> {
        let loaded = self.loaded(side);
        let mut functions = exports(loaded, ty.module());
        if let Some(facade) = facade(loaded, ty) {
            let mut offered = exports(loaded, facade);
            for it in functions {
                let body = &it.function.signature.body;
                if body.contains(&|it| it.name() == Some(ty)) && self.offers(side, facade, &it)? {
                    offered.push(it);
                }
            }
            functions = offered;
        }
        let instances = loaded.program.instances();
        let instances =
            instances.filter(|it| arguments(&it.head).last().and_then(Type::name) == Some(ty));
        let methods = instances
            .flat_map(|it| &it.methods)
            .filter(|(name, _)| METHODS.contains(&name.text()) || loaded.program.defines(name))
            .map(|(name, signature)| Operation { name, signature });
        Ok(callable(loaded, functions).chain(methods).collect())
    }

    /// Whether a module passes on a function of this name and type.
    fn offers(&mut self, side: Side, module: &str, it: &Declared) -> Result<bool, Error> {
        let ty = (it.function.signature.body).substitute(&|_| Type::named(Type::INTEGER, []));
        let source = Expression::Library(qualified(module, it.name));
        let unit = self.loaded(side).base;
        Ok(unless_rejected(self.host.ghc.resolve(unit, &source, &ty))?.is_some())
    }
}

/// The functions of other public modules that give the type. They have only its interface to
/// build it with, so the program can hold whatever they give.
pub(crate) fn outside_builders<'a>(loaded: &'a Loaded, ty: &Name) -> Vec<Operation<'a>> {
    let mut modules = Vec::from_iter(loaded.program.modules().map(|it| it.name.as_str()));
    // A slice's functions are listed with the module that it was cut from.
    modules.truncate(modules.len() - usize::from(loaded.unit != loaded.base));
    modules.retain(|&it| it != ty.module() && Some(it) != facade(loaded, ty) && !is_private(it));
    let functions = modules.into_iter().flat_map(|it| exports(loaded, it));
    callable(loaded, functions.filter(|it| gives(it, ty)).collect()).collect()
}

/// `Queue` for a type of `Queue.Internal`, if the program holds it.
fn facade<'a>(loaded: &Loaded, ty: &'a Name) -> Option<&'a str> {
    let nearest = public_ancestors(ty.module()).next()?;
    let is_loaded = loaded.program.modules().any(|it| it.name == nearest);
    (nearest != ty.module() && is_loaded).then_some(nearest)
}

fn gives(it: &Declared, ty: &Name) -> bool {
    let result = it.function.signature.body.split_function().1;
    result.contains(&|it| it.name() == Some(ty))
}

fn exports<'a>(loaded: &'a Loaded, module: &str) -> Vec<Declared<'a>> {
    let mut functions = loaded.functions(module);
    functions.retain(|it| it.exported);
    functions.sort_by_key(|it| it.function.line);
    functions
}

/// Leaves out the functions that have a precondition, by their `assume` or their name.
fn callable<'a>(
    loaded: &'a Loaded,
    functions: Vec<Declared<'a>>,
) -> impl Iterator<Item = Operation<'a>> {
    let is_safe =
        |it: &Declared| !loaded.assuming.contains(it.name.text()) && !is_marked_unsafe(it.name);
    functions.into_iter().filter(is_safe).map(|it| Operation {
        name: it.name,
        signature: &it.function.signature,
    })
}
