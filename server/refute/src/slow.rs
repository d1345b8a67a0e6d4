//! Decides whether a side that ran out of its limits hangs, or is only slow.

use std::time::Instant;

use samewise_ghc::{Error, Limits};
use samewise_term::{Comparison, Observed, Side, Sided, Step, Value};

use crate::Hang;
use crate::call::Focus;
use crate::harness::Trial;
use crate::replay::{Replay, Replayer, is_presentable};
use crate::target::Host;

/// Beyond these an input is not small, and taking long on it is no hang.
const MOST_NODES: usize = 64;
const LARGEST_NUMBER: u128 = 1000;
const MOST_PLACES_TRIED: usize = 6;

pub(crate) enum Slow {
    Hangs(Hang),
    /// Given more time, it answered.
    Finishes(Replay),
    Unknown,
}

/// The same limits, 100 times over. Only time and held memory count: a loop that is merely long
/// can allocate gigabytes in a second.
pub(crate) fn patient(limits: Limits) -> Limits {
    Limits {
        bytes: i64::MAX as u64,
        time: limits.time * 100,
        ..limits
    }
}

pub(crate) fn stopped_side(trial: &Trial) -> Option<Side> {
    match trial.comparison {
        Comparison::Stopped(side, _) => Some(side),
        _ => None,
    }
}

pub(crate) fn is_small(input: &Value) -> bool {
    let is_large = |part: &Value| match *part {
        Value::Whole(number) => number.unsigned_abs() > LARGEST_NUMBER,
        Value::Float(bits) => {
            f64::from_bits(bits).is_finite() && f64::from_bits(bits).abs() > LARGEST_NUMBER as f64
        }
        _ => false,
    };
    input.nodes() <= MOST_NODES && !input.contains(&is_large)
}

/// The trial must be shrunk: the least input that a slow function cannot finish within the
/// limits is one that it finishes well within 100 times those.
pub(crate) fn examine(host: &mut Host, replayer: &Replayer, trial: &Trial) -> Result<Slow, Error> {
    let Comparison::Stopped(side, path) = &trial.comparison else {
        return Ok(Slow::Unknown);
    };
    let (side, answer) = (*side, &trial.outcomes[side.other()]);
    if !is_small(&trial.input) || answer.allocated > replayer.limits.bytes / 4 {
        return Ok(Slow::Unknown);
    }
    let suffices = |parts: Sided<&Observed>| is_presentable(parts[side.other()]);
    let is_stuck = |replay: &Replay| {
        let stopped = replay.outcomes.map(|it| it.value.has(&Observed::Stopped));
        stopped[side] && !stopped[side.other()] && !replay.outcomes.any(|it| it.void)
    };
    // A runner that had to be killed does not say where it was.
    let mut paths = vec![path.clone()];
    leaves(&answer.value, &mut vec![], &mut paths);
    for path in &paths {
        let focus = Focus {
            path,
            suffices: &suffices,
        };
        let Some(stuck) = replayer.replay(host, trial, &focus, is_stuck)? else {
            continue;
        };
        let (limits, started) = (patient(replayer.limits), Instant::now());
        return Ok(
            match (Replayer {
                limits,
                ..*replayer
            })
            .run(host, stuck.call)?
            {
                Some(replay) if is_stuck(&replay) => {
                    let answer = replay.text(side.other());
                    Slow::Hangs(Hang {
                        call: replay.call,
                        side,
                        answer,
                        waited: started.elapsed().min(limits.time),
                    })
                }
                Some(replay) if !replay.outcomes.any(|it| it.void) => Slow::Finishes(replay),
                _ => Slow::Unknown,
            },
        );
    }
    Ok(Slow::Unknown)
}

fn leaves(value: &Observed, here: &mut Vec<Step>, found: &mut Vec<Vec<Step>>) {
    let steps: Vec<_> = match value {
        Observed::Node(_, fields) => (0..fields.len()).map(Step::Field).collect(),
        Observed::List(items, _) => (0..items.len()).map(Step::Element).collect(),
        _ => vec![],
    };
    if steps.is_empty() && !found.contains(here) {
        found.push(here.clone());
    }
    for step in steps {
        if found.len() < MOST_PLACES_TRIED {
            here.push(step);
            leaves(value.at(step), here, found);
            here.pop();
        }
    }
}
