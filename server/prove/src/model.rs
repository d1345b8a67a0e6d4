//! Asks the solver for numbers that meet a goal's facts and tell its sides apart.

use std::collections::HashMap;
use std::time::Duration;

use crate::float::Precision;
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

/// Whether no input meets the facts, overflow and rounding aside.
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
    for time in PATIENCE {
        for encoding in ENCODINGS {
            let mut script = Script::new(world, encoding);
            if script.assume(&goal.facts).is_some()
                && script.tell_apart(goal.sides).is_some()
                && let Some(answer) = ask(&script, "", solver, time)
            {
                return match answer {
                    Some(model) => Some(readable(model, &script, solver, time)),
                    // Rounding may still tell the sides apart, and testing will see that once it is here.
                    None if script.has_floats() => meeting(world, solver, &goal.facts),
                    None => None,
                };
            }
        }
    }
    Some(Model::new())
}

fn meeting(world: &mut World, solver: &mut Solver, facts: &[[Term; 2]]) -> Option<Model> {
    let mut script = Script::new(world, Encoding::Ideal);
    script.assume(facts)?;
    ask(&script, "", solver, PATIENCE[0])?
}

/// The outer `None` means that the solver does not know.
fn ask(
    script: &Script,
    conditions: &str,
    solver: &mut Solver,
    time: Duration,
) -> Option<Option<Model>> {
    let names = Vec::from_iter(script.unknowns.iter().map(|it| &*it.name));
    Some(
        match solver.ask(&script.question_given(conditions)?, &names, time)? {
            Answer::Unsatisfiable => None,
            Answer::Satisfiable(values) => {
                let values = script.unknowns.iter().zip(values);
                Some(Model::from_iter(
                    values.filter_map(|(unknown, text)| read(unknown, &text)),
                ))
            }
        },
    )
}

/// Shrinking moves one number at a time, which breaks any relation that the solver has met.
fn readable(model: Model, script: &Script, solver: &mut Solver, time: Duration) -> Model {
    for preference in PREFERENCES {
        let ranges = (script.unknowns.iter())
            .filter_map(|it| Some((it, preferred_range(it.number, preference)?)));
        let is_met = |(unknown, (least, greatest)): (&Unknown, _)| matches!(model.get(&unknown.term), Some(Sketch::Whole(it)) if (least..=greatest).contains(it));
        if ranges.clone().all(is_met) {
            break;
        }
        let conditions = ranges.filter_map(|(it, range)| script.within(&it.name, it.number, range));
        if let Some(Some(better)) = ask(script, &String::from_iter(conditions), solver, time) {
            return better;
        }
    }
    model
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
    // A negative number is in brackets, and one with more digits to come ends in a question mark.
    let decimal = text.replace(['(', ')', ' ', '?'], "");
    let sketch = match (unknown.number, text.strip_prefix("#x")) {
        (Number::Float(precision), _) => {
            let number = decimal
                .parse()
                .ok()
                .or_else(|| read_float(text, precision))?;
            Sketch::Float(number.to_bits())
        }
        (number, Some(digits)) => {
            Sketch::Whole(number.wrap(i128::from_str_radix(digits, 16).ok()?)?)
        }
        (_, None) => Sketch::Whole(decimal.parse().ok()?),
    };
    Some((unknown.term, sketch))
}

/// Either a name, or the sign, exponent and fraction in binary or hexadecimal.
fn read_float(text: &str, precision: Precision) -> Option<f64> {
    let mut bits = 0u64;
    for word in text.trim_matches(['(', ')']).split(' ').skip(1) {
        let (width, digits) = match word.split_at_checked(2)? {
            ("#b", digits) => (1, digits),
            ("#x", digits) => (4, digits),
            _ => return word.replace("zero", "0").replace("oo", "inf").parse().ok(),
        };
        bits = bits.checked_shl(width * digits.len() as u32)?
            | u64::from_str_radix(digits, 1 << width).ok()?;
    }
    Some(match precision {
        Precision::Single => f32::from_bits(bits as u32).into(),
        Precision::Double => f64::from_bits(bits),
    })
}
