//! Makes an input as simple as it can be while it still shows what it showed.

use std::collections::HashSet;
use std::time::Instant;

use samewise_ghc::Error;
use samewise_term::Value;

use crate::harness::{Allowance, Harness, Trial};
use crate::shape::{Form, Part, ShapeId, Shapes};
use crate::target::Host;

/// Simplest first. Any other character comes after these, by its code.
const SIMPLE_CHARACTERS: &str = "abc A0\n1";

/// `batch` is how many candidates are run at once; use 1 where success is slow.
pub(crate) fn shrink(
    host: &mut Host,
    harness: &Harness,
    mut best: Trial,
    (allowance, batch): (Allowance, usize),
    still_shows: impl Fn(&Trial) -> bool,
) -> Result<Trial, Error> {
    let mut tried = HashSet::new();
    'improved: loop {
        let current = best.input.clone();
        let mut pending =
            simpler(&harness.shapes, harness.input, &current).filter(|it| tried.insert(digest(it)));
        while Instant::now() < allowance.deadline {
            let inputs: Vec<_> = pending.by_ref().take(batch).collect();
            if inputs.is_empty() {
                break;
            }
            if let Some(trial) = harness
                .run(host, inputs, false, allowance)?
                .into_iter()
                .find(&still_shows)
            {
                best = trial;
                drop(pending);
                tried.clear();
                continue 'improved;
            }
        }
        return Ok(best);
    }
}

pub(crate) fn digest(value: &Value) -> u64 {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// Every step of shrinking lowers this, so shrinking ends.
pub(crate) fn weight(value: &Value) -> (usize, u128) {
    let own = match value {
        &Value::Whole(number) => number.unsigned_abs() * 2 + u128::from(number < 0),
        &Value::Char(character) => match SIMPLE_CHARACTERS.find(character) {
            Some(position) => position as u128,
            None if character.is_ascii_graphic() => 10 + u128::from(character),
            None => 200 + u128::from(character),
        },
        &Value::Float(bits) => {
            let number = f64::from_bits(bits);
            let digits = if number.is_finite() {
                number.abs().to_string().len()
            } else {
                400
            };
            (digits as u128 * 1000 + number.abs().min(499.0) as u128) * 2
                + u128::from(number.is_sign_negative())
        }
        &Value::Built(way, _) => way as u128,
        Value::Parameter(..) => 1 << 20,
        _ => 0,
    };
    let children = value.children().iter().map(weight);
    children.fold((1, own), |sum, child| {
        (sum.0 + child.0, sum.1.saturating_add(child.1))
    })
}

/// Lighter inputs, the boldest simplifications first.
pub(crate) fn simpler<'a>(
    shapes: &'a Shapes,
    root: ShapeId,
    input: &'a Value,
) -> impl Iterator<Item = Value> + 'a {
    let parts = shapes.parts(root, input);
    let mut leaves: Vec<_> = parts
        .iter()
        .filter(|it| it.value.children().is_empty())
        .cloned()
        .collect();
    let mut seen = HashSet::new();
    leaves.retain(|leaf| seen.insert((leaf.shape, leaf.value)));
    let all = parts.clone();
    let one_place = parts.into_iter().skip(1).flat_map(move |part| {
        let replacements = replacements(shapes, &part);
        replacements
            .into_iter()
            .map(move |value| input.replaced(&part.path, value))
    });
    // Parts that must stay equal can only shrink together.
    let all_copies = leaves.into_iter().flat_map(move |leaf| {
        let is_copy = |it: &&Part| it.shape == leaf.shape && it.value == leaf.value;
        let paths = Vec::from_iter(all.iter().filter(is_copy).map(|it| it.path.clone()));
        let values = if paths.len() > 1 {
            replacements(shapes, &leaf)
        } else {
            vec![]
        };
        values.into_iter().map(move |value| {
            paths.iter().fold(input.clone(), |input, path| {
                input.replaced(path, value.clone())
            })
        })
    });
    let limit = weight(input);
    one_place
        .chain(all_copies)
        .filter(move |candidate| weight(candidate) < limit)
}

fn replacements(shapes: &Shapes, part: &Part) -> Vec<Value> {
    let mut values = Vec::from_iter(shapes.least(part.shape).cloned());
    match (part.value, &shapes[part.shape].form) {
        (&Value::Whole(number), Form::Whole(whole)) => {
            let steps = std::iter::successors(Some(number / 2), |step| Some(step / 2));
            let nearer = steps
                .take_while(|&step| step != 0)
                .map(|step| number - step);
            let fractions = [2, 3, 10].map(|divisor| number / divisor);
            let last_digits = (1..6).map(|digits| number % 10i128.pow(digits));
            let candidates = [1, -1, 2, number.abs()]
                .into_iter()
                .chain(last_digits)
                .chain(fractions)
                .chain(nearer);
            values.extend(
                candidates
                    .chain([number - number.signum()])
                    .map(|it| whole.clamp(it)),
            );
        }
        (&Value::Char(character), _) => {
            let code = u32::from(character);
            let nearer = (1..21)
                .map(|halvings| code - (code >> halvings))
                .chain(code.checked_sub(1));
            values.extend(
                SIMPLE_CHARACTERS
                    .chars()
                    .chain(nearer.filter_map(char::from_u32))
                    .map(Value::Char),
            );
        }
        (&Value::Float(bits), &Form::Float { single }) => {
            let number = f64::from_bits(bits);
            let rounded = (0..4).flat_map(|places| {
                let scale = 10f64.powi(places);
                [
                    (number * scale).floor() / scale,
                    (number * scale).ceil() / scale,
                ]
            });
            let others = [
                number.abs(),
                number.fract(),
                number / 10.0,
                number / 2.0,
                number - number.signum(),
            ];
            let candidates = [1.0, -1.0, 2.0, 0.1, 0.2, 0.3, 0.5, 0.6, 0.7]
                .into_iter()
                .chain(rounded)
                .chain(others);
            let fit = |it: f64| if single { f64::from(it as f32) } else { it } + 0.0;
            values.extend(
                candidates
                    .map(fit)
                    .filter(|it| it.is_finite())
                    .map(Value::float),
            );
        }
        (Value::List(items), &Form::List(element)) => {
            if let Some(least) = shapes.least(element).filter(|_| items.len() > 4) {
                values.push(Value::List(vec![least.clone(); items.len()]));
            }
            let chunks = std::iter::successors(Some(items.len().div_ceil(2)), |it| Some(it / 2));
            for chunk in chunks.take_while(|&chunk| chunk > 0) {
                for start in (0..items.len()).step_by(chunk).take(32) {
                    let rest = &items[(start + chunk).min(items.len())..];
                    values.push(Value::List([&items[..start], rest].concat()));
                }
            }
        }
        (Value::Operation(_, pair) | Value::Match(_, _, pair), _) => {
            values.extend(pair.iter().cloned())
        }
        (Value::Built(..), _) => {
            if part.scope.is_empty() {
                let inside = shapes.parts(part.shape, part.value).into_iter().skip(1);
                let alike = inside.filter(|it| it.shape == part.shape && it.scope.is_empty());
                values.extend(alike.take(16).map(|it| it.value.clone()));
            }
            values.extend(
                shapes
                    .usable_ways(part.shape)
                    .map(|(way, _)| shapes.least_by(part.shape, way)),
            );
        }
        _ => {}
    }
    let limit = weight(part.value);
    values.retain(|value| weight(value) < limit);
    values
}
