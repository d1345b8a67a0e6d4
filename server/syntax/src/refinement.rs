//! Turns the preconditions in Liquid Haskell signatures into assumptions.
//!
//! Reading one as stronger than it is could prove too much, and dropping one could show an input
//! that it excludes. So whatever is not understood becomes a predicate that does not compile.

mod annotation;
mod condition;
mod domain;
mod haskell;
mod logic;
mod phrase;
mod scope;
mod types;

use std::collections::HashMap;

pub use annotation::Annotations;

use crate::assumption::{self, Assumption};
use crate::block::Block;
use crate::declaration::Role;
use crate::module::Module;
use condition::Conditions;
use scope::{Declared, Unreadable};
use types::Type;

/// One for each argument that is restricted. The block's offsets count from `origin`.
pub fn assumptions(module: &Module, block: &Block, origin: usize, name: &str) -> Vec<Assumption> {
    let is_in = |head: &[String]| {
        let mut instances = module
            .body
            .items
            .iter()
            .filter(|it| it.role() == Role::Instance);
        instances.any(|it| {
            it.start == origin
                && !std::ptr::eq(block, &module.body)
                && annotation::instance_head(&phrase::parse(&it.source)) == head
        })
    };
    let signatures = (module.annotations.signatures.iter())
        .filter(|it| it.names.iter().any(|own| local_name(module, own) == name))
        .filter(|it| it.instance.is_empty() || is_in(&it.instance));
    let mut found = Vec::new();
    for signature in signatures {
        let declared = Declared::of(module);
        let plain = declared.signature(name);
        found.extend(preconditions(
            &declared,
            &types::refined(&declared, &signature.body),
            &types::plain(&declared, &plain),
            &assumption::parameters(module, block, name),
        ));
    }
    found
}

/// `parameters` are the names in the equations.
fn preconditions<'a>(
    declared: &'a Declared,
    refined: &Type<'a>,
    plain: &Type,
    parameters: &[Option<String>],
) -> Vec<Assumption> {
    let ((arguments, result), (plain, _)) = (refined.split_function(), plain.split_function());
    let mut conditions = Conditions {
        declared,
        values: HashMap::new(),
    };
    let (mut found, mut variables) = (Vec::new(), Vec::new());
    for (at, argument) in arguments.iter().enumerate() {
        let (plain, shown) = (
            plain.get(at).copied(),
            shown_name(&arguments, parameters, at),
        );
        variables.push(conditions.name(argument, plain, &shown).code);
        match conditions.of(argument, plain) {
            Ok(None) => {}
            Ok(Some(condition)) => found.push(Assumption {
                condition: condition.shown,
                arity: variables.len(),
                predicate: format!("\\{} -> {}", variables.join(" "), condition.code),
                is_refinement: true,
            }),
            Err(unreadable) => found.push(refusal(argument, &unreadable)),
        }
    }
    // A result that cannot be read may hide more arguments.
    if let Err(unreadable) = &result.head
        && arguments.len() < plain.len().max(parameters.len())
    {
        found.push(refusal(result, unreadable));
    }
    found
}

/// The annotation's own name for an argument, where that cannot be taken for another argument.
fn shown_name(arguments: &[&Type], parameters: &[Option<String>], at: usize) -> String {
    let (binder, parameter) = (
        arguments[at].binder,
        parameters.get(at).and_then(Option::as_deref),
    );
    let is_telling =
        |name: &&str| *name != "v" && !parameters.iter().flatten().any(|it| it == name);
    match binder.filter(is_telling).or(parameter) {
        Some(name) => name.to_owned(),
        None if arguments.len() == 1 => binder.unwrap_or("v").to_owned(),
        None => format!("argument{}", at + 1),
    }
}

/// GHC's complaint quotes the variable, so its name carries the reason.
fn refusal(ty: &Type, unreadable: &Unreadable) -> Assumption {
    let reason = unreadable.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    Assumption {
        condition: phrase::written(ty.written),
        arity: 0,
        predicate: format!("no_Haskell_for_{reason}"),
        is_refinement: true,
    }
}

/// An annotation may qualify a name with that of its own module.
fn local_name<'a>(module: &Module, name: &'a str) -> &'a str {
    let rest = name.strip_prefix(module.preamble.module_name());
    rest.and_then(|it| it.strip_prefix('.')).unwrap_or(name)
}
