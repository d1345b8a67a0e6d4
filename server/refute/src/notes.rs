//! Differences that are worth knowing, but change no verdict.

use samewise_ghc::{Error, Limits};
use samewise_term::{Comparison, Observed, Side, Sided, Step, Value};

use crate::Note;
use crate::call::Focus;
use crate::enumerate::Enumeration;
use crate::harness::{Allowance, Harness, Trial};
use crate::replay::{Replay, Replayer, is_presentable};
use crate::shrink::{shrink, weight};
use crate::target::{Host, Target};

const INPUTS_MADE_PARTIAL: usize = 60;
const MOST_PARTIAL_INPUTS: usize = 300;
const MOST_INFINITE_INPUTS: usize = 3;
const BYTES_ON_INFINITE_INPUT: u64 = 512 << 10;

/// A new side is costly from this many bytes, and this many times the old side's.
const COSTLY_BYTES: u64 = 200_000;
const COSTLY_RATIO: u64 = 10;

/// Functions that rewrite rules replace under `-O`, with other results on some inputs.
const OPTIMISED_DIFFERENTLY: [(&str, &str); 6] = [
    ("realToFrac", "realToFrac"),
    ("truncate", "truncate"),
    ("round", "round"),
    ("floor", "floor"),
    ("ceiling", "ceiling"),
    ("assertError", "assert"),
];

/// The notes that need no run.
pub(crate) fn from_code(host: &Host, target: &Target) -> Vec<Note> {
    let mut notes = vec![];
    if target.signature.old.canonical() != target.signature.new.canonical() {
        let Sided { old, new } = target.signature.map(|signature| signature.display());
        notes.push(Note::Type { old, new });
    }
    let mut uses = vec![];
    for side in Side::BOTH {
        let program = &host.loaded[side].program;
        let rewritten = Vec::from_iter(program.modules().flat_map(|it| &it.rewritten));
        for (reference, outline) in program.reach(&target.code[side], |_| true) {
            if rewritten.contains(&&reference.name) {
                uses.push("RULES".to_owned());
            }
            for it in &outline.references {
                let name = it.method.as_ref().unwrap_or(&it.name);
                let found = OPTIMISED_DIFFERENTLY
                    .iter()
                    .find(|(text, _)| *text == name.text());
                let is_exact = it.name.text().ends_with("Ratio");
                uses.extend(
                    found
                        .filter(|_| !program.defines(name) && !is_exact)
                        .map(|it| it.1.to_owned()),
                );
            }
        }
    }
    uses.sort();
    uses.dedup();
    notes.extend((!uses.is_empty()).then_some(Note::Optimisation { uses }));
    notes
}

/// The best evidence for each note that the search came across.
#[derive(Default)]
pub(crate) struct Leads {
    fail_apart: Option<Value>,
    messages_differ: Option<Value>,
    costly: Option<(u64, Value)>,
}

impl Leads {
    pub fn record(&mut self, trial: &Trial) {
        let keep_lighter = |kept: &mut Option<Value>| {
            if kept
                .as_ref()
                .is_none_or(|it| weight(&trial.input) < weight(it))
            {
                *kept = Some(trial.input.clone());
            }
        };
        if fails_apart(trial) {
            keep_lighter(&mut self.fail_apart);
        } else if messages_differ(trial) {
            keep_lighter(&mut self.messages_differ);
        } else if let Some(ratio) = cost_ratio(trial)
            && self.costly.as_ref().is_none_or(|it| ratio > it.0)
        {
            self.costly = Some((ratio, trial.input.clone()));
        }
    }

    pub fn notes(
        self,
        host: &mut Host,
        replayer: &Replayer,
        allowance: Allowance,
    ) -> Result<Vec<Note>, Error> {
        let harness = replayer.harness;
        let least = |host: &mut Host, inputs: Vec<Value>, shows: &dyn Fn(&Trial) -> bool| {
            let found = harness
                .run(host, inputs, false, allowance)?
                .into_iter()
                .find(shows);
            found
                .map(|trial| shrink(host, harness, trial, (allowance, 16), shows))
                .transpose()
        };
        let mut notes = vec![];
        let lazy = match least(host, Vec::from_iter(self.fail_apart), &fails_apart)? {
            Some(trial) => Some(trial),
            None => least(host, partial_inputs(harness), &|it| {
                matches!(it.comparison, Comparison::Different(_)) || fails_apart(it)
            })?,
        };
        let lazy = match lazy.as_ref().map(|trial| (trial, &trial.comparison)) {
            Some((trial, Comparison::Different(path) | Comparison::BothFail(Some(path)))) => {
                replayer.difference(host, trial, path)?
            }
            _ => on_infinite_input(host, replayer, allowance)?,
        };
        notes.extend(lazy.map(|replay| Note::Laziness(replay.counterexample(false))));
        if let Some(trial) = least(host, Vec::from_iter(self.messages_differ), &messages_differ)? {
            let path = path_to_failure(&trial.outcomes.old.value);
            let focus = Focus {
                path: &path,
                suffices: &|parts| parts.all(|it| is_presentable(it)),
            };
            let shows = |it: &Replay| {
                matches!(it.comparison(), Comparison::BothFail(_))
                    && it.text(Side::Old) != it.text(Side::New)
            };
            let replay = replayer.replay(host, &trial, &focus, shows)?;
            notes.extend(replay.map(|replay| Note::ErrorMessage(replay.counterexample(false))));
        }
        if let Some((_, input)) = self.costly {
            // A constant is paid for by whichever input needs it first, so the second run counts.
            let trials = harness.run(host, vec![input; 2], false, allowance)?;
            if let Some(trial) = trials.get(1).filter(|it| cost_ratio(it).is_some()) {
                let Sided { old, new } = trial.outcomes.map(|outcome| outcome.allocated);
                notes.push(Note::Cost {
                    call: replayer.plain_call(host, trial)?,
                    old_bytes: old,
                    new_bytes: new,
                });
            }
        }
        Ok(notes)
    }
}

fn fails_apart(trial: &Trial) -> bool {
    matches!(trial.comparison, Comparison::BothFail(Some(_)))
}

fn messages_differ(trial: &Trial) -> bool {
    let messages = trial.outcomes.map(|outcome| outcome.value.failure());
    trial.comparison == Comparison::BothFail(None) && messages.old != messages.new
}

fn cost_ratio(trial: &Trial) -> Option<u64> {
    let Sided { old, new } = trial.outcomes.map(|outcome| outcome.allocated);
    let agrees = matches!(
        trial.comparison,
        Comparison::Same | Comparison::Stopped(Side::New, _)
    );
    Some(new / old.max(1)).filter(|&ratio| agrees && ratio >= COSTLY_RATIO && new >= COSTLY_BYTES)
}

fn path_to_failure(value: &Observed) -> Vec<Step> {
    let steps: Vec<_> = match value {
        Observed::Node(_, fields) => (0..fields.len()).map(Step::Field).collect(),
        Observed::List(items, _) => (0..items.len())
            .map(Step::Element)
            .chain([Step::Tail(items.len())])
            .collect(),
        _ => vec![],
    };
    let failing = steps
        .into_iter()
        .find(|&step| value.at(step).failure().is_some());
    failing.map_or(vec![], |step| {
        [vec![step], path_to_failure(value.at(step))].concat()
    })
}

/// Small inputs, each with one part of an argument changed.
fn variations(
    harness: &Harness,
    most: usize,
    vary: impl Fn(&Value) -> Option<Value>,
) -> Vec<Value> {
    let mut enumeration = Enumeration::default();
    let inputs = std::iter::from_fn(|| enumeration.next(&harness.shapes, harness.input));
    let mut varied = vec![];
    for input in inputs.take(INPUTS_MADE_PARTIAL) {
        for part in harness.shapes.parts(harness.input, &input) {
            if part
                .path
                .first()
                .is_some_and(|&position| position < harness.arity)
            {
                let new = vary(part.value).map(|value| input.replaced(&part.path, value));
                varied.extend(new.filter(|it| !varied.contains(it)));
            }
            if varied.len() == most {
                return varied;
            }
        }
    }
    varied
}

fn partial_inputs(harness: &Harness) -> Vec<Value> {
    variations(harness, MOST_PARTIAL_INPUTS, |_| Some(Value::Undefined))
}

/// Few are tried, since a strict function spends its whole limit on each.
fn on_infinite_input(
    host: &mut Host,
    replayer: &Replayer,
    allowance: Allowance,
) -> Result<Option<Replay>, Error> {
    let inputs = variations(
        replayer.harness,
        MOST_INFINITE_INPUTS,
        |value| match value {
            Value::List(items) if !items.is_empty() => Some(Value::Cycle(items.clone())),
            _ => None,
        },
    );
    // A side that answers does so at once, and the replay gives the other one its full limit.
    let limits = Limits {
        bytes: BYTES_ON_INFINITE_INPUT,
        ..allowance.limits
    };
    for trial in replayer.harness.run(
        host,
        inputs,
        false,
        Allowance {
            limits,
            ..allowance
        },
    )? {
        match &trial.comparison {
            Comparison::Different(path) => return replayer.difference(host, &trial, path),
            &Comparison::Stopped(side, ref path) => {
                let focus = Focus {
                    path,
                    suffices: &|parts| is_presentable(parts[side.other()]),
                };
                let is_stuck = |it: &Replay| matches!(it.comparison(), Comparison::Stopped(stuck, _) if stuck == side);
                return replayer.replay(host, &trial, &focus, is_stuck);
            }
            _ => {}
        }
    }
    Ok(None)
}
