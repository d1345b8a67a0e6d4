//! Code that can catch an exception tells one failure from another, and so sees which came first.

use samewise_term::{Name, Program, Signature, Type};

use crate::store::{Head, Kind, Term};
use crate::world::World;

/// How the names begin of functions through which code can look at an exception.
const CATCHERS: [&str; 10] = [
    "catch",
    "try",
    "handle",
    "mapException",
    "recover",
    "forkFinally",
    "waitCatch",
    "withException",
    "generalBracket",
    "$fShowSomeException",
];
/// Their functions evaluate one thing at a time, in an order that no optimiser may change.
const COMBINATOR_MODULES: [&str; 7] = [
    "GHC.Base",
    "Data.Maybe",
    "Data.Either",
    "Data.Tuple",
    "Data.Function",
    "Data.Functor",
    "Data.Traversable",
];
const COMBINATORS: [&str; 12] = [
    "&&",
    "||",
    "seq",
    "bool",
    "foldr",
    "mapM_",
    "forM_",
    "traverse_",
    "for_",
    "sequence_",
    "concatMap",
    "filter",
];

pub(crate) fn is_catcher(name: &str) -> bool {
    // Only with `throw` can pure code raise the `IOError` that `<|>` and `catchError` catch.
    name == "throw" || (name != "catchError" && CATCHERS.iter().any(|it| name.starts_with(it)))
}

/// Whether the caller passes in a function that is handed an action to run.
pub(crate) fn takes_handler(program: &Program, signature: &Signature) -> bool {
    let takes_action = |ty: &Type| match ty {
        Type::Function(argument, _) => argument.contains(&|it| it.is("GHC.Types IO")),
        Type::Unsupported(text) => text.contains("IO"),
        _ => false,
    };
    let arguments = Vec::from_iter(signature.body.split_function().0.into_iter().cloned());
    let fields = program
        .types_in(&arguments)
        .into_iter()
        .flat_map(|it| &it.fields);
    fields
        .chain(&arguments)
        .any(|it| it.contains(&takes_action))
}

/// Whether a library function is known to meet failures in the order that its model does.
pub(crate) fn forces_in_order(function: &Name) -> bool {
    COMBINATOR_MODULES.contains(&function.module())
        || function.module().starts_with("Control.Monad")
        || COMBINATORS.contains(&function.text())
}

impl World<'_> {
    /// Whether a handler could tell a call from its model: by which of two failures comes first, or
    /// by the function's own message.
    pub fn is_seen_through(&mut self, head: &Head, arguments: &[Term]) -> bool {
        if !self.keeps_messages {
            return false;
        }
        let (mut harmless, mut failing) = (arguments.to_vec(), 0);
        for argument in &mut harmless {
            if !self.store.is_dictionary(self.store.head(*argument)) && !self.is_total(*argument) {
                *argument = self.store.numbered(0, Kind::Total);
                failing += 1;
            }
        }
        let call = self.store.make(head.clone(), &harmless);
        failing > 1 || !self.is_total(call)
    }
}
