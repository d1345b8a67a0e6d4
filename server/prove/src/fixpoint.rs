//! Scott induction on two definitions at once. It holds for partial and infinite values too.

use rustc_hash::FxHashMap;

use crate::goal::Goal;
use crate::store::{Body, Function, FunctionId, Head, Kind, Store, Term};
use crate::world::World;

impl World<'_> {
    /// Two calls agree if their last arguments do, and their bodies do whatever both call instead
    /// of themselves.
    pub fn fixpoint(&mut self, goal: &Goal, varying: usize) -> Option<Vec<Goal>> {
        let mut fresh = goal.fresh_variables(&self.store, &[]);
        let stand_in = fresh(&mut self.store, Kind::Any);
        let variables = Vec::from_iter((0..varying).map(|_| fresh(&mut self.store, Kind::Any)));
        let (mut sides, mut actual) = (goal.sides, vec![]);
        for side in &mut sides {
            let (Head::Function(root), arguments) = self.store.node(*side) else {
                return None;
            };
            let (fixed, rest) = arguments.split_at(arguments.len().checked_sub(varying)?);
            let own =
                variables.get(..self.store.functions[root].arity.checked_sub(fixed.len())?)?;
            let opened = self.opened(root, fixed.len())?;
            // `seq` can see that the function waits for its own arguments.
            let call = self.store.apply(stand_in, own);
            let function = if own.is_empty() {
                stand_in
            } else {
                self.lambda(own, call)
            };
            *side = self.store.make(
                Head::Function(opened),
                &[&[function], fixed, &variables].concat(),
            );
            actual.push(rest.to_vec());
        }
        let pairs = actual[0].iter().zip(&actual[1]).map(|(&a, &b)| [a, b]);
        Some(pairs.chain([sides]).map(|it| goal.about(it)).collect())
    }

    /// A copy of the function that calls a new first parameter where it called itself. Those calls
    /// must pass on the `fixed` first parameters as they are, and the copy leaves them out.
    fn opened(&mut self, root: FunctionId, fixed: usize) -> Option<FunctionId> {
        let store = &mut self.store;
        let is_openable = matches!(store.functions[root].body, Body::Term(_))
            && !self.unordered.contains(&root)
            && (0..fixed).all(|at| store.is_static(root, at));
        let open = || {
            Opening {
                store,
                root,
                fixed,
                copies: FxHashMap::default(),
            }
            .copy(root)
        };
        is_openable.then(|| *self.openings.entry((root, fixed)).or_insert_with(open))
    }
}

struct Opening<'s> {
    store: &'s mut Store,
    root: FunctionId,
    fixed: usize,
    copies: FxHashMap<FunctionId, FunctionId>,
}

impl Opening<'_> {
    fn copy(&mut self, id: FunctionId) -> FunctionId {
        if let Some(&copy) = self.copies.get(&id) {
            return copy;
        }
        let original = self.store.functions[id].clone();
        let mut copy = Function {
            arity: original.arity + 1,
            captured: original.captured + 1,
            ..original.clone()
        };
        // A named one has its number first, so that it can call itself.
        let number = original
            .name
            .is_some()
            .then(|| self.store.add_function(copy.clone()));
        self.copies.extend(number.map(|it| (id, it)));
        let done = &mut FxHashMap::default();
        copy.body = original.body.map(|it| self.term(it, done));
        let number = number.unwrap_or_else(|| self.store.add_function(copy.clone()));
        self.store.functions[number].body = copy.body;
        *self.copies.entry(id).or_insert(number)
    }

    fn term(&mut self, term: Term, done: &mut FxHashMap<Term, Term>) -> Term {
        if let Some(&known) = done.get(&term) {
            return known;
        }
        let (head, arguments) = self.store.node(term);
        let mut arguments = Vec::from_iter(arguments.iter().map(|&it| self.term(it, done)));
        let head = match head {
            Head::Parameter(position) => Head::Parameter(position + 1),
            Head::Function(id) if id == self.root => {
                arguments.drain(..self.fixed);
                Head::Parameter(0)
            }
            Head::Function(id) if self.store.cycle(self.root).contains(&id) => {
                arguments.insert(0, self.store.atom(Head::Parameter(0)));
                Head::Function(self.copy(id))
            }
            other => other,
        };
        *done
            .entry(term)
            .or_insert(self.store.make(head, &arguments))
    }
}
