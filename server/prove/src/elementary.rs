//! A claim restated for a checker that knows only equations, case splits and induction.
//!
//! The code is first made plain, and the search then runs on that with only such rules. Nothing
//! here checks a proof: that is the other checker's job. What is trusted is the statement, and the
//! list of gaps between it and the real code.

mod argument;
mod descent;
mod export;
mod metric;
mod names;
mod plain;
pub mod theory;
mod types;
mod unknowns;

use std::collections::HashSet;
use std::time::Instant;

use self::export::Exporter;
use self::theory::{Attempt, Inexpressible, Theory};
use crate::claim::{self, Claim, Strength};
use crate::discovery::Discovery;
use crate::library::Library;
use crate::rules::Rules;
use crate::solver::Solver;

pub struct Restatement<'a> {
    pub claim: &'a Claim<'a>,
    /// The two functions only wrap the real ones, and fail on the inputs that are left out.
    pub is_guarded: bool,
    pub library: &'a Library,
    pub is_cancelled: &'a dyn Fn() -> bool,
}

impl Restatement<'_> {
    /// With a solver and a deadline, a proof is sought too. The rest does not depend on that.
    pub fn theory(&self, search: Option<(&mut Solver, Instant)>) -> Result<Theory, Inexpressible> {
        let deadline = std::cell::Cell::new(None);
        let should_stop =
            || (self.is_cancelled)() || deadline.get().is_some_and(|it| Instant::now() > it);
        let (mut world, goal) = claim::state(
            self.claim,
            Strength::Same,
            HashSet::new(),
            self.library,
            &should_stop,
        )
        .map_err(Inexpressible::Unprovable)?;
        world.is_elementary = true;
        let plain = plain::restate(&mut world, &goal, self.is_guarded)?;
        let assumes = Vec::from_iter(world.assumed.union(&world.assumed_in_lowering).cloned());
        let mut exporter = Exporter::new(&mut world);
        let (theorem, scope) = exporter.proposition("theorem", &plain.goal.statement())?;
        let definitions = exporter.definitions()?;
        let unknowns = (plain.unknowns.into_iter())
            .filter_map(|(it, meaning)| Some((scope.name(it)?.to_owned(), meaning)))
            .collect();
        let attempt = search.map(|(solver, end)| {
            solver.begin(end);
            deadline.set(Some(end));
            let world = &mut *exporter.world;
            let rules = &mut Rules { world, solver };
            let mut discovery = Discovery::new(rules);
            let (derivation, unsolved) = (discovery.run(&plain.goal), discovery.unsolved());
            deadline.set(None);
            exporter.world.forget_search();
            solver.begin(Instant::now() + argument::TIME_TO_REPLAY);
            let proof = derivation
                .and_then(|it| argument::of(&mut exporter, solver, &plain.goal, &it, scope).ok());
            proof.unwrap_or_else(|| {
                Attempt::Stuck(unsolved.iter().flat_map(|it| exporter.sketch(it)).collect())
            })
        });
        Ok(Theory {
            types: exporter.data_types(),
            definitions,
            theorem,
            unknowns,
            gaps: plain.gaps,
            assumes,
            attempt,
        })
    }
}
