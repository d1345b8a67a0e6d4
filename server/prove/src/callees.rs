//! An edit among functions that call each other has calls of changed code in it. With a variable
//! for each such function, the place can be proved apart from them.

use rustc_hash::FxHashMap;
use samewise_term::Side;

use crate::align::Pair;
use crate::goal::Goal;
use crate::store::{Body, FunctionId, Head, Kind, Term};
use crate::world::World;

/// Two terms are equal if `general` is, and each of `callees`.
pub(crate) struct Abstracted {
    pub general: Pair,
    pub callees: Vec<Pair>,
}

impl World<'_> {
    /// `None` unless both terms use their own version of some function.
    pub fn without_callees(&mut self, goal: &Goal, pair: Pair) -> Option<Abstracted> {
        let [olds, news] = [(Side::Old, pair[0]), (Side::New, pair[1])]
            .map(|(side, term)| self.named_functions(side, term));
        if olds.is_empty() || news.is_empty() {
            return None;
        }
        let mut fresh = goal.fresh_variables(&self.store, &pair);
        let (mut variables, mut callees) = ([(); 2].map(|()| FxHashMap::default()), vec![]);
        let forced = self.forced_heads(&pair);
        for old in olds {
            let functions = &self.store.functions;
            let is_namesake = |it: &&FunctionId| functions[**it].name == functions[old].name;
            let Some(&new) = news.iter().find(is_namesake) else {
                continue;
            };
            if variables[1].contains_key(&new)
                || self.store.is_dictionary(&Head::Function(old))
                || [old, new]
                    .iter()
                    .any(|&it| forced.contains(&Head::Function(it)))
            {
                continue;
            }
            let variable = fresh(&mut self.store, Kind::Any);
            variables[0].insert(old, variable);
            variables[1].insert(new, variable);
            callees.push([old, new].map(|it| self.store.atom(Head::Function(it))));
        }
        let general = [0, 1].map(|at| self.replace_functions(pair[at], &mut variables[at]));
        // Else a pair of calls could be equal because it is, with neither function unfolded.
        (!callees.is_empty() && general[0] != general[1]).then_some(Abstracted { general, callees })
    }

    fn named_functions(&self, side: Side, term: Term) -> Vec<FunctionId> {
        let mut named = vec![];
        for part in self.store.parts_within_lambdas(&[term]) {
            if let Head::Function(id) = *self.store.head(part)
                && self.store.functions[id].side == Some(side)
                && !named.contains(&id)
            {
                named.push(id);
            }
        }
        named
    }

    /// `new` gains what each lambda or case on the way has become.
    fn replace_functions(&mut self, term: Term, new: &mut FxHashMap<FunctionId, Term>) -> Term {
        for part in self.store.parts(&[term]) {
            if let Head::Function(id) = *self.store.head(part)
                && self.store.functions[id].name.is_none()
                && !new.contains_key(&id)
            {
                let replaced = self.replace_in_body(id, new);
                new.insert(id, replaced);
            }
        }
        self.store.substitute(term, &|_, head| match head {
            Head::Function(id) => new.get(id).copied(),
            _ => None,
        })
    }

    fn replace_in_body(&mut self, id: FunctionId, new: &mut FxHashMap<FunctionId, Term>) -> Term {
        let function = self.store.functions[id].clone();
        let body = function.body.map(|it| self.replace_functions(it, new));
        if body == function.body {
            return self.store.atom(Head::Function(id));
        }
        // The variables are in its body now, so it is lifted afresh, to capture them.
        let counts = match &body {
            Body::Case(cases, _) => Vec::from_iter(
                cases
                    .iter()
                    .map(|it| self.store.constructors[it.0].strict.len()),
            ),
            _ => vec![],
        };
        let mut variables =
            |count| Vec::from_iter((0..count).map(|_| self.store.fresh(Kind::Any, "x")));
        let own = variables(function.arity);
        let fields = Vec::from_iter(counts.into_iter().map(variables));
        let mut each = fields.iter();
        let body = body.map(|it| {
            let values = [&own[..], each.next().map_or(&[], |it| it)].concat();
            self.store.instantiate(it, &values)
        });
        self.lift(&own, body, &fields)
    }
}
