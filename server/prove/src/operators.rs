//! The calls that guessed terms are built from.

use rustc_hash::FxHashSet;

use crate::sorts::Typing;
use crate::store::{FunctionId, Head, Term};
use crate::world::World;

const MOST_OPERATORS: usize = 16;
pub(crate) const MOST_HOLES: usize = 3;

/// Calls with holes for their plain arguments. Functions and dictionaries stay as they were found.
#[derive(Default)]
pub(crate) struct Operators {
    pub all: Vec<Term>,
    searched: FxHashSet<FunctionId>,
}

impl Operators {
    /// From the terms and the code that they reach, where no variable is among what stays.
    pub fn gather(&mut self, world: &mut World, terms: &[Term]) {
        let mut calls = world.store.parts(terms);
        for part in calls.clone() {
            if let Head::Function(id) = *world.store.head(part)
                && self.all.len() < MOST_OPERATORS
            {
                let mut functions =
                    Vec::from_iter(world.store.reachable(id).iter().copied().chain([id]));
                functions.sort_unstable();
                for function in functions.into_iter().filter(|&it| self.searched.insert(it)) {
                    calls.extend(
                        world
                            .store
                            .parts(&world.store.functions[function].body.terms()),
                    );
                }
            }
        }
        for call in calls {
            if self.all.len() < MOST_OPERATORS
                && let Some(operator) = operator(world, call)
                && world
                    .store
                    .free_variables(&[operator])
                    .iter()
                    .all(|&it| world.store.is_fixed(it))
                && !self.all.contains(&operator)
            {
                self.all.push(operator);
            }
        }
    }
}

/// The holes are parameters.
pub(crate) fn operator(world: &mut World, call: Term) -> Option<Term> {
    let (head, arguments) = world.store.node(call);
    let is_named = match head {
        Head::Function(id) => world.store.functions[id].name.is_some(),
        _ => matches!(head, Head::Primitive(..)),
    };
    if !is_named || world.store.is_fixed(call) || arguments.is_empty() {
        return None;
    }
    let (mut typing, function) = (Typing::default(), world.store.atom(head.clone()));
    let (mut sort, mut holes, mut parts) = (typing.sort(world, function), 0, vec![]);
    for &argument in arguments.iter() {
        let [parameter, result] = typing.as_function(sort);
        sort = result;
        let store = &mut world.store;
        if typing.is_function(parameter) || store.is_fixed(argument) {
            let is_local = |&it: &Term| matches!(store.head(it), Head::Parameter(_));
            (!store.parts(&[argument]).iter().any(is_local)).then(|| parts.push(argument))?;
        } else {
            parts.push(store.atom(Head::Parameter(holes)));
            holes += 1;
        }
    }
    (1..=MOST_HOLES)
        .contains(&holes)
        .then(|| world.store.make(head, &parts))
}
