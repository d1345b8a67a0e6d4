//! Compares two versions' code as it is written, without evaluating it. If it is the same but for
//! some places, and those are equal for all values of their variables, then so are the wholes. That
//! takes time in proportion to the code, where evaluation takes it in proportion to the paths.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::callees::Abstracted;
use crate::goal::Goal;
use crate::store::{Body, FunctionId, Head, Kind, Term};
use crate::world::World;

pub(crate) type Pair = [Term; 2];

/// A place in which the versions differ.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Edit {
    pub pair: Pair,
    /// It is proved with variables for the changed functions in it, which are aligned in turn.
    pub is_abstracted: bool,
}

impl World<'_> {
    /// A goal for each place, if the sides differ nowhere else. A pair that is met again, through
    /// recursion, is equal by induction on how far the definitions are unfolded.
    pub fn align(&mut self, goal: &Goal, places: &[Edit]) -> Option<Vec<Goal>> {
        let (mut goals, mut owed) = (vec![], FxHashMap::default());
        for &Edit {
            pair,
            is_abstracted,
        } in places
        {
            let Abstracted { general, callees } = match is_abstracted {
                true => self.without_callees(goal, pair)?,
                false => Abstracted {
                    general: pair,
                    callees: vec![],
                },
            };
            goals.push(goal.about(general));
            owed.insert(pair, callees);
        }
        let (mut pending, mut seen) = (vec![goal.sides], FxHashSet::default());
        while let Some(pair) = pending.pop() {
            if pair[0] != pair[1] && seen.insert(pair) {
                let parts = owed.remove(&pair).or_else(|| self.aligned(goal, pair));
                pending.extend(parts.filter(|_| !self.should_stop())?);
            }
        }
        Some(goals)
    }

    /// The pairs that must be equal for this one to be; `None` if its terms are built differently.
    pub fn aligned(&mut self, goal: &Goal, pair: Pair) -> Option<Vec<Pair>> {
        let [left, right] = pair.map(|it| self.store.node(it));
        let arguments = (left.1.len() == right.1.len()).then(|| zipped(&left.1, &right.1));
        let ids = match (&left.0, &right.0) {
            (left, right) if left == right => {
                return arguments.filter(|it| self.are_unforced(left, it));
            }
            (&Head::Function(left), &Head::Function(right)) => [left, right],
            _ => return None,
        };
        let [old, new] = ids.map(|it| self.store.functions[it].clone());
        match (&old.name, &new.name) {
            (None, None) => self.aligned_bodies(goal, pair, ids),
            // Two of the library's functions are two different ones.
            _ if old.side.is_none() || new.side.is_none() || old.arity != new.arity => None,
            _ if pair == goal.sides && left.1 == right.1 && !self.store.is_recursive(ids[0]) => {
                self.aligned_bodies(goal, pair, ids)
            }
            _ => {
                let arguments = arguments
                    .filter(|it| self.are_unforced(&left.0, it) && self.are_unforced(&right.0, it));
                let (mut arguments, general) = (arguments?, self.on_any_arguments(goal, pair));
                if general == pair {
                    return self.aligned_bodies(goal, pair, ids);
                }
                arguments.push(general);
                Some(arguments)
            }
        }
    }

    /// The monad laws do not hold of what is forced, and only evaluation keeps to that.
    fn are_unforced(&mut self, head: &Head, arguments: &[Pair]) -> bool {
        let mut arguments = arguments.iter().enumerate();
        arguments.all(|(at, it)| it[0] == it[1] || !self.forces(head, at))
    }

    /// The two functions on variables, and on the dictionaries that both calls pass.
    fn on_any_arguments(&mut self, goal: &Goal, pair: Pair) -> Pair {
        let [left, right] = pair.map(|it| self.store.node(it));
        let shared = |at: usize| {
            let argument = left.1.get(at).filter(|&it| right.1.get(at) == Some(it))?;
            self.store
                .is_dictionary(self.store.head(*argument))
                .then_some(*argument)
        };
        let shared = Vec::from_iter((0..self.store.arity(&left.0)).map(shared));
        let mut fresh = goal.fresh_variables(
            &self.store,
            &Vec::from_iter(shared.iter().flatten().copied()),
        );
        let general = Vec::from_iter(
            shared
                .into_iter()
                .map(|it| it.unwrap_or_else(|| fresh(&mut self.store, Kind::Any))),
        );
        [left.0, right.0].map(|head| self.store.make(head, &general))
    }

    fn aligned_bodies(
        &mut self,
        goal: &Goal,
        pair: Pair,
        ids: [FunctionId; 2],
    ) -> Option<Vec<Pair>> {
        let functions = ids.map(|it| self.store.functions[it].clone());
        let mut values = pair.map(|it| self.store.arguments(it).to_vec());
        let [missing, other] =
            [0, 1].map(|at| functions[at].arity as isize - values[at].len() as isize);
        (missing == other).then_some(())?;
        let mut fresh = goal.fresh_variables(&self.store, &pair);
        for _ in 0..missing {
            let variable = fresh(&mut self.store, Kind::Any);
            values.iter_mut().for_each(|it| it.push(variable));
        }
        let [left, right] = [0, 1].map(|at| values[at].split_off(functions[at].arity));
        let (mut pairs, mut bodies) = (zipped(&left, &right), vec![]);
        match [&functions[0].body, &functions[1].body] {
            [&Body::Term(left), &Body::Term(right)] => bodies.push(([left, right], 0)),
            [Body::Case(these, this), Body::Case(those, that)] if these.len() == those.len() => {
                let subjects = [*values[0].last()?, *values[1].last()?];
                (subjects[0] == subjects[1] || !these.is_empty()).then_some(())?;
                pairs.push(subjects);
                for (left, right) in these.iter().zip(those.iter()) {
                    (left.0 == right.0).then_some(())?;
                    bodies.push((
                        [left.1, right.1],
                        self.store.constructors[left.0].strict.len(),
                    ));
                }
                (this.is_some() == that.is_some()).then_some(())?;
                bodies.extend(this.zip(*that).map(|it| (it.into(), 0)));
            }
            _ => return None,
        }
        for (body, count) in bodies {
            let fields = Vec::from_iter((0..count).map(|_| fresh(&mut self.store, Kind::Any)));
            pairs.push([0, 1].map(|at| {
                self.store
                    .instantiate(body[at], &[&values[at][..], &fields].concat())
            }));
        }
        Some(pairs)
    }
}

fn zipped(left: &[Term], right: &[Term]) -> Vec<Pair> {
    left.iter().zip(right).map(|(&a, &b)| [a, b]).collect()
}
