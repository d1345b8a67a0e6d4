//! Where functions and types refer to themselves, and how.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet as HashSet};

use crate::evaluate::Evaluator;
use crate::store::{ConstructorId, FunctionId, Head, Kind, Store, Term};
use crate::world::World;

impl Store {
    /// The functions that one calls, directly or not.
    pub fn reachable(&self, root: FunctionId) -> HashSet<FunctionId> {
        let (mut found, mut pending) = (HashSet::default(), vec![root]);
        while let Some(function) = pending.pop() {
            pending.extend(
                self.callees(function)
                    .into_iter()
                    .filter(|&it| found.insert(it)),
            );
        }
        found
    }

    fn callees(&self, function: FunctionId) -> Vec<FunctionId> {
        let callee = |part| match *self.head(part) {
            Head::Function(id) => Some(id),
            _ => None,
        };
        self.parts(&self.functions[function].body.terms())
            .into_iter()
            .filter_map(callee)
            .collect()
    }

    /// The functions that it calls and that call it: none, unless it is one of them. Ask only once
    /// they are all lowered.
    pub fn cycle(&mut self, function: FunctionId) -> Rc<HashSet<FunctionId>> {
        if !self.cycles.contains_key(&function) {
            self.find_cycles(function, &mut vec![], &mut FxHashMap::default());
        }
        self.cycles[&function].clone()
    }

    /// Tarjan's algorithm. Gives the lowest place on the stack that the function leads back to.
    fn find_cycles(
        &mut self,
        function: FunctionId,
        stack: &mut Vec<FunctionId>,
        places: &mut FxHashMap<FunctionId, usize>,
    ) -> usize {
        let (place, mut lowest) = (stack.len(), usize::MAX);
        places.insert(function, place);
        stack.push(function);
        for callee in self.callees(function) {
            if !self.cycles.contains_key(&callee) {
                let known = places.get(&callee).copied();
                lowest =
                    lowest.min(known.unwrap_or_else(|| self.find_cycles(callee, stack, places)));
            }
        }
        if lowest < place {
            return lowest;
        }
        let members = stack.split_off(place);
        let cycle = Rc::new(HashSet::from_iter(
            members.iter().copied().filter(|_| lowest == place),
        ));
        self.cycles
            .extend(members.into_iter().map(|it| (it, cycle.clone())));
        usize::MAX
    }

    pub fn is_recursive(&mut self, function: FunctionId) -> bool {
        self.functions[function].name.is_some() && !self.cycle(function).is_empty()
    }

    /// Whether the term is a call of a recursive function, with all its arguments.
    pub fn is_recursive_call(&mut self, term: Term) -> bool {
        matches!(self.head(term).clone(), Head::Function(id) if !self.is_partial(term) && self.is_recursive(id))
    }

    /// Whether it is a recursive call, or a `case` in the middle of one.
    pub fn is_looping(&mut self, term: Term) -> bool {
        matches!(self.head(term).clone(), Head::Function(id) if !self.is_partial(term) && !self.cycle(id).is_empty())
    }

    pub fn has_recursion(&mut self, terms: &[Term]) -> bool {
        self.parts(terms).into_iter().any(|it| self.is_looping(it))
    }

    pub fn is_recursive_type(&self, constructor: ConstructorId) -> bool {
        let mut family = self.constructors[constructor].family.iter();
        family.any(|&it| self.constructors[it].recursive.contains(&true))
    }

    /// The fields of a value that have its own type, and theirs.
    pub fn recursive_parts(&self, term: Term) -> Vec<Term> {
        let Head::Constructor(id) = *self.head(term) else {
            return vec![];
        };
        let fields = self
            .arguments(term)
            .iter()
            .zip(&self.constructors[id].recursive);
        let recursive = fields.filter(|it| *it.1).map(|it| *it.0);
        recursive
            .flat_map(|it| [vec![it], self.recursive_parts(it)].concat())
            .collect()
    }

    /// Whether every call that a function makes of itself passes this parameter on as it is.
    pub fn is_static(&mut self, root: FunctionId, position: usize) -> bool {
        // Each function on the way back to the root, with its parameters that hold the value.
        let (mut pending, mut seen) = (vec![(root, vec![position])], HashSet::default());
        while let Some((function, holders)) = pending.pop() {
            for call in self.parts(&self.functions[function].body.terms()) {
                let (Head::Function(callee), arguments) = self.node(call) else {
                    continue;
                };
                let holds = |&at: &usize| {
                    matches!(self.head(arguments[at]), Head::Parameter(it) if holders.contains(it))
                        && self.arguments(arguments[at]).is_empty()
                };
                let passed = Vec::from_iter(
                    (0..arguments.len().min(self.functions[callee].arity)).filter(holds),
                );
                if callee == root && !passed.contains(&position) {
                    return false;
                } else if callee != root
                    && self.cycle(root).contains(&callee)
                    && seen.insert((callee, passed.clone()))
                {
                    pending.push((callee, passed));
                }
            }
        }
        true
    }
}

impl World<'_> {
    /// The argument that a call looks at first.
    pub fn first_needed(&mut self, call: Term) -> Option<Term> {
        let (head, arguments) = self.store.node(call);
        let general = arguments
            .iter()
            .enumerate()
            .map(|(at, &it)| match self.store.is_fixed(it) {
                true => it,
                false => self
                    .store
                    .numbered(self.store.next_number(&[call]) + at, Kind::Total),
            });
        let general = Vec::from_iter(general);
        let call = self.store.make(head, &general);
        let blocker = Evaluator::new(self).evaluate(call)?.blockers.last()?.term;
        let parts = self.store.parts(&[blocker]);
        Some(
            arguments[general
                .iter()
                .position(|it| !self.store.is_fixed(*it) && parts.contains(it))?],
        )
    }
}
