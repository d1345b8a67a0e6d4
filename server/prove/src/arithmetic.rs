//! The rule that leaves a goal to the solver.

use crate::goal::Goal;
use crate::script::{Encoding, Script};
use crate::solver::Solver;
use crate::world::World;

/// Whether the facts are contradictory, or imply that the sides are equal.
pub(crate) fn settles(world: &mut World, solver: &mut Solver, goal: &Goal) -> bool {
    let [mut exact, mut rough] = [vec![], vec![]];
    for encoding in [Encoding::BitVectors, Encoding::WrappingIntegers] {
        let mut script = Script::new(world, encoding);
        if script.assume(&goal.facts).is_some() && script.tell_apart(goal.sides).is_some() {
            let questions = if script.is_rough {
                &mut rough
            } else {
                &mut exact
            };
            questions.extend(script.question());
        }
    }
    // That a rough question can be met says nothing of the exact one.
    solver.is_unsatisfiable(&rough) || solver.is_unsatisfiable(&exact)
}
