//! Asks the solver for numbers that meet a goal's facts and tell its sides apart.

use std::collections::HashMap;
use std::time::Duration;

use crate::goal::Goal;
use crate::number::Number;
use crate::script::{Encoding, Script, Unknown};
use crate::sketch::Sketch;
use crate::solver::{Answer, PATIENCE, Solver};
use crate::store::Term;
use crate::world::World;

const ENCODINGS: [Encoding; 2] = [Encoding::Ideal, Encoding::BitVectors];
/// Going down a path that cannot be taken only wastes time, so this must not waste more.
const TIME_TO_PRUNE: Duration = Duration::from_millis(20);
/// From the most readable inputs to any at all: the codes of characters, and the size of numbers.
const PREFERENCES: [((i128, i128), Option<i128>); 3] = [
    (('a' as i128, 'z' as i128), Some(1 << 30)),
    ((' ' as i128, '~' as i128), Some(1 << 30)),
    ((0, char::MAX as i128), None),
];

pub(crate) type Model = HashMap<Term, Sketch>;

/// Whether no input meets the facts, overflow aside.
pub(crate) fn is_infeasible(world: &mut World, solver: &mut Solver, goal: &Goal) -> bool {
    let question = ENCODINGS.into_iter().find_map(|encoding| {
        let mut script = Script::new(world, encoding);
        script.assume(&goal.facts)?;
        script.question()
    });
    solver.refutes_within(question.as_slice(), &[TIME_TO_PRUNE])
}

/// `None` if there is none. Where the solver cannot tell, the model is empty.
pub(crate) fn find(world: &mut World, solver: &mut Solver, goal: &Goal) -> Option<Model> {
    for (time, encoding) in PATIENCE
        .into_iter()
        .flat_map(|it| ENCODINGS.map(|e| (it, e)))
    {
        let mut script = Script::new(world, encoding);
        if (script.assume(&goal.facts))
            .and_then(|()| script.tell_apart(goal.sides))
            .is_none()
        {
            continue;
        }
        let names = Vec::from_iter(script.unknowns.iter().map(|it| &*it.name));
        let mut ask =
            |conditions: &str| solver.ask(&script.question_given(conditions)?, &names, time);
        let any = match ask("") {
            Some(Answer::Unsatisfiable) => return None,
            Some(Answer::Satisfiable(values)) => values,
            None => continue,
        };
        let preferred = PREFERENCES.into_iter().find_map(|preference| {
            let conditions = script.unknowns.iter().filter_map(|it| {
                script.within(&it.name, it.number, preferred_range(it.number, preference)?)
            });
            match ask(&String::from_iter(conditions))? {
                Answer::Satisfiable(values) => Some(values),
                Answer::Unsatisfiable => None,
            }
        });
        let values = script.unknowns.iter().zip(preferred.unwrap_or(any));
        return Some(
            values
                .filter_map(|(unknown, text)| read(unknown, &text))
                .collect(),
        );
    }
    Some(Model::new())
}

fn preferred_range(
    number: Number,
    (characters, size): ((i128, i128), Option<i128>),
) -> Option<(i128, i128)> {
    match number {
        Number::CHAR => Some(characters),
        Number::INT | Number::Integer => size.map(|it| (-it, it)),
        _ => None,
    }
}

fn read(unknown: &Unknown, text: &str) -> Option<(Term, Sketch)> {
    let whole = match text.strip_prefix("#x") {
        Some(digits) => unknown
            .number
            .wrap(i128::from_str_radix(digits, 16).ok()?)?,
        None => text.replace(['(', ')', ' '], "").parse().ok()?,
    };
    Some((unknown.term, Sketch::Whole(whole)))
}
