//! Compares maps and sets by their content.
//!
//! No rule of the library changes the shape of a tree, since code can see it: through `splitRoot`,
//! or a `foldMap` that sums `Double`s. Only a result is compared by content alone.

use samewise_term::Name;

use crate::goal::Goal;
use crate::store::{Head, Kind, Term};
use crate::world::World;

struct Container {
    module: &'static str,
    /// What it holds at one key.
    probe: &'static str,
    takes_order: bool,
}

const CONTAINERS: [Container; 4] = [
    container("Data.Map.Internal", "lookup", true),
    container("Data.Set.Internal", "member", true),
    container("Data.IntMap.Internal", "lookup", false),
    container("Data.IntSet.Internal", "member", false),
];
const LISTING: &str = "toAscList";

const fn container(module: &'static str, probe: &'static str, takes_order: bool) -> Container {
    Container {
        module,
        probe,
        takes_order,
    }
}

pub(crate) fn is_container_module(module: &str) -> bool {
    CONTAINERS.iter().any(|it| it.module == module)
}

/// Whether it is one of the functions that all others see a container through.
pub(crate) fn is_observer(name: &Name) -> bool {
    let is_own = |it: &Container| [it.probe, LISTING].contains(&name.text());
    CONTAINERS
        .iter()
        .any(|it| it.module == name.module() && is_own(it))
}

impl World<'_> {
    /// For a goal whose sides are containers: that they list the same content, or with `by_key`,
    /// that they agree at any key.
    pub fn contents(&mut self, goal: &Goal, by_key: bool) -> Option<Goal> {
        if !goal.is_outcome {
            return None;
        }
        let container = goal.sides.iter().find_map(|&it| self.container_of(it))?;
        let (mut observer, mut arguments) = (LISTING, vec![]);
        if by_key {
            // A total container is a valid one, in which a search finds every key.
            if !goal.sides.iter().all(|&it| self.is_total(it)) {
                return None;
            }
            if container.takes_order {
                let order = goal.sides.iter().find_map(|&it| self.order_of(it))?;
                // A search does not tell which of two equal keys is kept.
                arguments.push(Some(order).filter(|&it| self.is_untied(it))?);
            }
            arguments.push(goal.fresh_variables(&self.store, &[])(
                &mut self.store,
                Kind::Total,
            ));
            observer = container.probe;
        }
        let observer = Head::Unknown(Name::new(container.module, observer));
        let observer = self.store.make(observer, &arguments);
        Some(Goal {
            sides: goal.sides.map(|it| self.store.apply(observer, &[it])),
            ..goal.clone()
        })
    }

    /// Terms have no types, but whatever a law searches is a container.
    fn container_of(&mut self, term: Term) -> Option<&'static Container> {
        if !matches!(self.store.head(term), Head::Unknown(it) if is_container_module(it.module())) {
            return None;
        }
        let mut all = CONTAINERS.iter();
        all.find(|it| self.has_rule_for(&Name::new(it.module, it.probe), term))
    }

    /// The keys' `Ord`. A function that does not take it keeps the keys of its last argument.
    fn order_of(&mut self, term: Term) -> Option<Term> {
        self.container_of(term)?;
        let arguments = self.store.node(term).1;
        match (self.store.head(term), self.store.head(*arguments.first()?)) {
            (_, Head::Instance(_)) => Some(arguments[0]),
            // Its last argument is not a container of the same keys.
            (Head::Unknown(name), _) if name.text() == "singleton" => None,
            _ => self.order_of(*arguments.last()?),
        }
    }
}
