//! The rule that leaves a goal to the solver.

use crate::goal::Goal;
use crate::script::{Encoding, Script};
use crate::solver::Solver;
use crate::world::World;

/// Whether the facts are contradictory, or imply that the sides are equal.
pub(crate) fn settles(world: &mut World, solver: &mut Solver, goal: &Goal) -> bool {
    let questions = [Encoding::BitVectors, Encoding::WrappingIntegers]
        .into_iter()
        .filter_map(|encoding| {
            let mut script = Script::new(world, encoding);
            script.assume(&goal.facts)?;
            script.tell_apart(goal.sides)?;
            script.question()
        });
    solver.is_unsatisfiable(&Vec::from_iter(questions))
}
