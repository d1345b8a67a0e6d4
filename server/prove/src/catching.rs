//! Code that can catch an exception tells one failure from another, and so sees which came first.

use samewise_term::{Name, Signature, Type};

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
    name != "catchError" && CATCHERS.iter().any(|it| name.starts_with(it))
}

/// Whether the caller passes in a function that is handed an action to run.
pub(crate) fn takes_handler(signature: &Signature) -> bool {
    let is_action = |ty: &Type| ty.is("GHC.Types IO");
    let takes_action =
        |ty: &Type| matches!(ty, Type::Function(argument, _) if argument.contains(&is_action));
    let (arguments, _) = signature.body.split_function();
    arguments.into_iter().any(|it| it.contains(&takes_action))
}

/// Whether a library function is known to meet failures in the order that its model does.
pub(crate) fn forces_in_order(function: &Name) -> bool {
    COMBINATOR_MODULES.contains(&function.module())
        || function.module().starts_with("Control.Monad")
        || COMBINATORS.contains(&function.text())
}

impl World<'_> {
    /// Whether a call could fail in two ways, so that it would show which is met first.
    pub fn shows_order(&mut self, head: &Head, arguments: &[Term]) -> bool {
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
        failing > 1 || (failing == 1 && !self.is_total(call))
    }
}
