//! What the inputs that showed no difference amount to.

use samewise_term::{Comparison, Observed, Side, Sided, Value};

use crate::harness::{Harness, Trial};
use crate::shrink::weight;
use crate::slow::is_small;
use crate::target::Target;
use crate::{Branches, Obstacle, Tests};

const MOST_LONG_RESULTS: usize = 3;
const MOST_UNANSWERED: usize = 10;
/// With fewer answers than this, unanswered inputs are worth more time.
const FEW_ANSWERS: usize = 20;
/// An extreme difference may shrink to an ordinary one, but not each is worth trying.
const MOST_PURSUITS: usize = 6;

/// An input, with the number of the type that it is for.
type Kept = (usize, Value);

#[derive(Default)]
pub(crate) struct Tally {
    agreed: usize,
    both_failed: usize,
    inconclusive: usize,
    extreme_pursuits: usize,
    ordinary_pursuits: usize,
    /// The lightest input on which that side alone was stopped.
    slow: Sided<Option<Kept>>,
    long: Vec<Kept>,
    unanswered: Vec<Kept>,
    needed_missing: Option<Kept>,
    met_opaque: Option<usize>,
}

impl Tally {
    /// Starts the counts again, for inputs that are about to be run again.
    pub fn recount(&mut self) {
        (self.agreed, self.both_failed, self.inconclusive) = (0, 0, 0);
        self.long.clear();
        self.unanswered.clear();
    }

    pub fn record(&mut self, case: usize, trial: Trial) {
        if trial
            .outcomes
            .any(|outcome| outcome.value.has(&Observed::Opaque))
        {
            self.met_opaque.get_or_insert(case);
        }
        let was_cut = trial
            .outcomes
            .any(|outcome| outcome.value.has(&Observed::Unread));
        if self.record_agreement(&trial.comparison) {
            if was_cut && self.long.len() < MOST_LONG_RESULTS {
                self.long.push((case, trial.input));
            }
            return;
        }
        self.inconclusive += 1;
        if let Comparison::Stopped(side, _) = trial.comparison {
            let rank = |input: &Value| (!is_small(input), weight(input));
            if self.slow[side]
                .as_ref()
                .is_none_or(|kept| rank(&trial.input) < rank(&kept.1))
            {
                self.slow[side] = Some((case, trial.input));
            }
        } else if trial.outcomes.any(|outcome| outcome.void) {
            self.needed_missing.get_or_insert((case, trial.input));
        } else if self.unanswered.len() < MOST_UNANSWERED {
            self.unanswered.push((case, trial.input));
        }
    }

    /// Says whether it was an agreement.
    pub fn record_agreement(&mut self, comparison: &Comparison) -> bool {
        match comparison {
            Comparison::Same => self.agreed += 1,
            Comparison::BothFail(_) => self.both_failed += 1,
            _ => return false,
        }
        true
    }

    /// The input may have been counted already, so it matters only if there is no other.
    pub fn record_second_look(&mut self, trial: &Trial) {
        if self.agreed == 0 && self.record_agreement(&trial.comparison) {
            self.inconclusive = self.inconclusive.saturating_sub(1);
        }
    }

    pub fn may_pursue(&mut self, is_extreme: bool) -> bool {
        let pursuits = if is_extreme {
            &mut self.extreme_pursuits
        } else {
            &mut self.ordinary_pursuits
        };
        *pursuits += 1;
        *pursuits <= MOST_PURSUITS
    }

    /// For an ordinary pursuit that led to a counterexample which the user has seen.
    pub fn refund_pursuit(&mut self) {
        self.ordinary_pursuits = self.ordinary_pursuits.saturating_sub(1);
    }

    pub fn suspects_hang(&self) -> bool {
        self.slow
            .any(|kept| kept.as_ref().is_some_and(|it| is_small(&it.1)))
    }

    pub fn take_slow(&mut self, side: Side) -> Option<Kept> {
        self.slow[side].take()
    }

    pub fn take_unfinished(&mut self) -> Vec<Kept> {
        let mut inputs = std::mem::take(&mut self.long);
        if self.agreed < FEW_ANSWERS && !self.suspects_hang() {
            inputs.append(&mut self.unanswered);
        }
        inputs
    }

    pub fn conclude(
        &self,
        target: &Target,
        harnesses: &[&Harness],
        edited: Sided<Branches>,
        counted: Sided<Branches>,
    ) -> Result<Tests, Obstacle> {
        if let Some(case) = self.met_opaque {
            return Err(harnesses[case].why_unreadable(target));
        }
        let inputs = self.agreed + self.both_failed;
        let missing = self.needed_missing.as_ref();
        let missing = missing.and_then(|(case, input)| harnesses[*case].why_missing(target, input));
        let is_reached = edited.any(|it| it.reached > 0) || edited.all(|it| it.total == 0);
        match missing {
            // Whatever reads the missing value may be just what changed.
            Some(obstacle) => Err(obstacle),
            None if inputs == 0 && self.inconclusive > 0 => Err(Obstacle::NeverAnswers),
            None if inputs == 0 => Err(harnesses[0]
                .why_invalid()
                .unwrap_or(Obstacle::NothingAssumed)),
            None if self.agreed == 0 => Err(Obstacle::AlwaysFails { inputs }),
            None if !is_reached => Err(Obstacle::NotReached { inputs }),
            None => Ok(Tests {
                inputs,
                inconclusive: self.inconclusive,
                old: counted.old,
                new: counted.new,
                unreached: vec![],
            }),
        }
    }
}
