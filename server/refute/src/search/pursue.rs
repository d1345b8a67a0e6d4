//! From an input that told the versions apart, or stopped one of them, to a confirmed verdict.

use samewise_ghc::{Error, Limits};
use samewise_term::{Comparison, Side};

use super::{Found, Search};
use crate::Verdict;
use crate::extreme::is_extreme;
use crate::harness::{Allowance, Harness, Trial};
use crate::replay::Replayer;
use crate::shrink::{digest, shrink};
use crate::slow::{self, Slow};
use crate::target::Host;

impl Search {
    /// Shrinks and confirms a difference. Only an ordinary one ends the search.
    pub(super) fn pursue(
        &mut self,
        host: &mut Host,
        case: usize,
        trial: Trial,
        limits: Limits,
    ) -> Found {
        let is_repeated = |it: &Trial| self.repeated_inputs.contains(&digest(&it.input));
        if is_repeated(&trial) {
            return Ok(None);
        }
        let harness = &self.cases[case].harness;
        let extreme = |trial: &Trial| is_extreme(harness, &self.literals, trial);
        let was_extreme = extreme(&trial);
        let replayer = Replayer {
            target: &self.target,
            harness,
            limits: slow::patient(self.limits),
        };
        if !self.tally.may_pursue(was_extreme) {
            // A difference that was seen and not looked into rules out `tested`.
            if self.unconfirmed.is_none() {
                self.unconfirmed = Some(replayer.plain_call(host, &trial)?);
            }
            return Ok(None);
        }
        let still_differs = |it: &Trial| {
            matches!(it.comparison, Comparison::Different(_))
                && (was_extreme || !extreme(it))
                && !is_repeated(it)
        };
        let trial = shrink(
            host,
            harness,
            trial,
            (
                Allowance {
                    limits,
                    ..self.grace(0.2)
                },
                16,
            ),
            still_differs,
        )?;
        let Comparison::Different(path) = &trial.comparison else {
            unreachable!("it still differs")
        };
        if trial.outcomes.any(|it| !it.value.is_complete())
            && self.both_fail_later(host, harness, &trial)?
        {
            return Ok(None);
        }
        let is_extreme = extreme(&trial);
        if is_extreme && self.extreme.is_some() {
            return Ok(None);
        }
        let Some(replay) = replayer.difference(host, &trial, path)? else {
            self.unconfirmed = Some(replayer.plain_call(host, &trial)?);
            return Ok(None);
        };
        let is_seen = self.target.seen_calls.contains(&replay.call);
        let verdict = Some(Verdict::Differs(replay.counterexample(is_extreme)));
        if is_seen {
            self.repeated_inputs.insert(digest(&trial.input));
            self.repeated = self.repeated.take().or(verdict);
            self.tally.refund_pursuit();
            return Ok(None);
        }
        if is_extreme {
            self.extreme = verdict;
            return Ok(None);
        }
        Ok(verdict)
    }

    /// Prefixes that differ are still one outcome if both results go on to fail.
    fn both_fail_later(
        &self,
        host: &mut Host,
        harness: &Harness,
        trial: &Trial,
    ) -> Result<bool, Error> {
        let limits = Limits {
            bytes: self.limits.bytes * 25,
            ..self.longer_limits()
        };
        let trials = harness.run(
            host,
            vec![trial.input.clone()],
            false,
            Allowance {
                limits,
                ..self.grace(1.0)
            },
        )?;
        Ok(trials
            .iter()
            .any(|it| matches!(it.comparison, Comparison::BothFail(_))))
    }

    pub(super) fn examine_slow(&mut self, host: &mut Host, side: Side) -> Found {
        let Some((case, input)) = self.tally.take_slow(side) else {
            return Ok(None);
        };
        let (harness, allowance) = (&self.cases[case].harness, self.grace(0.12));
        let is_stopped = |trial: &Trial| slow::stopped_side(trial) == Some(side);
        let Some(trial) = harness.run(host, vec![input], false, allowance)?.pop() else {
            return Ok(None);
        };
        if !is_stopped(&trial) {
            self.tally.record_second_look(&trial);
            return match trial.comparison {
                Comparison::Different(_) => self.pursue(host, case, trial, self.limits),
                _ => Ok(None),
            };
        }
        let trial = shrink(host, harness, trial, (allowance, 1), is_stopped)?;
        let replayer = Replayer {
            target: &self.target,
            harness,
            limits: self.limits,
        };
        Ok(match slow::examine(host, &replayer, &trial)? {
            Slow::Hangs(hang) => Some(Verdict::Hangs(hang)),
            Slow::Finishes(replay) if replay.differs() => Some(Verdict::Differs(
                replay.counterexample(is_extreme(harness, &self.literals, &trial)),
            )),
            Slow::Finishes(replay) => {
                self.tally.record_agreement(&replay.comparison());
                None
            }
            Slow::Unknown => None,
        })
    }
}
