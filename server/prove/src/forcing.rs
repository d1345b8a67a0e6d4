//! Which arguments a call evaluates with `seq`, or keeps for code that may. The monad laws do not
//! hold of an action there.

use rustc_hash::FxHashSet;
use samewise_term::Name;

use crate::store::{Body, FunctionId, Head, Store, Term};
use crate::world::World;

pub(crate) fn may_force(function: &Name) -> bool {
    let is_store = ["IORef", "STRef", "MVar", "TVar"]
        .iter()
        .any(|it| function.text().contains(it));
    function.text() == "evaluate"
        || (function.module().contains(".Strict") && !function.module().starts_with("Control."))
        || (is_store
            && !function.text().starts_with("with")
            && !function.text().starts_with("modifyMVar"))
}

impl World<'_> {
    pub fn forces(&mut self, head: &Head, position: usize) -> bool {
        match *head {
            Head::Function(id) => *self.forced.entry((id, position)).or_insert_with(|| {
                passes_to_force(&self.store, head, position, &mut FxHashSet::default())
            }),
            _ => matches!(head, Head::Unknown(name) if may_force(name)),
        }
    }

    /// The heads of all that the terms, or a lambda or case in them, force.
    pub fn forced_heads(&mut self, terms: &[Term]) -> FxHashSet<Head> {
        let mut forced = vec![];
        for part in self.store.parts_within_lambdas(terms) {
            let (head, arguments) = self.store.node(part);
            let arguments = arguments.iter().enumerate();
            forced.extend(
                arguments
                    .filter(|it| self.forces(&head, it.0))
                    .map(|it| *it.1),
            );
        }
        let parts = self.store.parts(&forced).into_iter();
        parts.map(|it| self.store.head(it).clone()).collect()
    }
}

fn passes_to_force(
    store: &Store,
    head: &Head,
    position: usize,
    seen: &mut FxHashSet<(FunctionId, usize)>,
) -> bool {
    let &Head::Function(id) = head else {
        return matches!(head, Head::Unknown(name) if may_force(name));
    };
    let function = &store.functions[id];
    if position >= function.arity || !seen.insert((id, position)) {
        return false;
    }
    let is_seq = matches!(&function.body, Body::Case(cases, _) if cases.is_empty());
    (is_seq && position + 1 == function.arity)
        || store.parts(&function.body.terms()).into_iter().any(|call| {
            let mut arguments = store.arguments(call).iter().enumerate();
            arguments.any(|(at, &it)| {
                *store.head(it) == Head::Parameter(position)
                    && passes_to_force(store, store.head(call), at, seen)
            })
        })
}
