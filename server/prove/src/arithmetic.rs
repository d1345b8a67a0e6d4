//! The rule that leaves a goal to the solver.

use crate::goal::Goal;
use crate::script::{Encoding, Script};
use crate::solver::Solver;
use crate::store::{Head, Term};
use crate::world::World;

/// Whether the facts are contradictory, or imply that the sides are equal.
pub(crate) fn settles(world: &mut World, solver: &mut Solver, goal: &Goal) -> bool {
    let mut is_rough = false;
    let [bits, integers] = [Encoding::BitVectors, Encoding::WrappingIntegers].map(|encoding| {
        let mut script = Script::new(world, encoding);
        let is_written = script
            .assume(&goal.facts)
            .and_then(|()| script.tell_apart(goal.sides));
        is_rough |= script.is_rough;
        Vec::from_iter(is_written.and_then(|()| script.question()))
    });
    // Division makes a large circuit, and by a constant it is linear.
    let divides =
        |it: &Term| matches!(world.store.head(*it), Head::Primitive(it, _) if it.is_division());
    match is_rough {
        false if world.store.parts(&goal.terms()).iter().any(divides) => {
            solver.is_unsatisfiable(&[integers, bits].concat())
        }
        // That a rough question can be met says nothing of the exact one.
        true => solver.is_unsatisfiable(&integers) || solver.refutes_with_floats(&bits),
        false => solver.is_unsatisfiable(&[bits, integers].concat()),
    }
}
