//! The long search: inputs guided by coverage, and inputs that the solver derives.

use std::time::{Duration, Instant};

use samewise_prove::{Effort, Explorer, Sketch};

use super::{Found, Search};
use crate::coverage::Coverage;
use crate::fill::inputs_for;
use crate::target::Host;

const BATCH: usize = 64;
const ENUMERATED: usize = 2000;

/// Counting inputs and goals, not seconds, gives the same verdict on a busy machine.
const INPUTS_PER_BUDGET_SECOND: f64 = 2400.0;
const GOALS_PER_BUDGET_SECOND: f64 = 100.0;
/// How many times as many inputs to try while some branch has not been reached.
const PERSISTENCE: usize = 4;
/// The same for the solver, which is what such a branch, or a missed boundary, mostly needs.
const SOLVER_PERSISTENCE: f64 = 10.0;
const SHARE_FOR_SOLVER: f64 = 0.03;
/// Enough for z3 to start, and answer a few questions.
const LEAST_TIME_FOR_SOLVER: Duration = Duration::from_millis(100);

impl Search {
    /// The solver comes second: testing finds most differences sooner, and what it has not reached
    /// tells how much the solver is needed.
    pub(super) fn explore(&mut self, host: &mut Host, explorer: Option<Explorer>) -> Found {
        let quota = (self.budget.as_secs_f64() * INPUTS_PER_BUDGET_SECOND) as usize;
        let mut tried = 0;
        if let Some(explorer) = explorer {
            if let Some(verdict) = self.mutate(host, &mut tried, (quota, quota), 0.55)? {
                return Ok(Some(verdict));
            }
            if let Some(verdict) = self.solve(host, explorer)? {
                return Ok(Some(verdict));
            }
        }
        self.mutate(host, &mut tried, (quota, quota * PERSISTENCE), 0.8)
    }

    fn is_covered(&self) -> bool {
        self.reached(&self.target.counted)
            .all(|it| it.reached == it.total)
    }

    /// Goes on to `usual` inputs in all, or to `most` while some branch has not been reached.
    fn mutate(
        &mut self,
        host: &mut Host,
        tried: &mut usize,
        (usual, most): (usize, usize),
        share: f64,
    ) -> Found {
        loop {
            let allowance = match *tried {
                0 => self.grace(0.1),
                // A likely hang needs most of the budget to be confirmed.
                _ if self.tally.suspects_hang() => self.until(0.25),
                _ => self.until(share),
            };
            let open = Vec::from_iter(
                (0..self.cases.len()).filter(|&it| !self.cases[it].inputs.is_exhausted()),
            );
            let wanted = if self.is_covered() || self.extreme.is_some() {
                usual
            } else {
                most
            };
            if open.is_empty() || *tried > wanted || Instant::now() >= allowance.deadline {
                return Ok(None);
            }
            for case in open {
                *tried += BATCH;
                if let Some(verdict) = self.try_batch(host, case, (BATCH, ENUMERATED), allowance)? {
                    return Ok(Some(verdict));
                }
            }
        }
    }

    fn solve(&mut self, host: &mut Host, mut explorer: Explorer) -> Found {
        if self.tally.suspects_hang() || self.cases.iter().all(|it| it.inputs.is_exhausted()) {
            return Ok(None);
        }
        let mut coverages = self.cases.iter().map(|it| &it.inputs.coverage);
        let scale = if self.is_covered() && !coverages.all(Coverage::has_missed_boundary) {
            1.0
        } else {
            SOLVER_PERSISTENCE
        };
        let time = (self.budget.mul_f64(SHARE_FOR_SOLVER * scale)).max(LEAST_TIME_FOR_SOLVER);
        let effort = Effort {
            goals: (self.budget.as_secs_f64() * GOALS_PER_BUDGET_SECOND * scale) as usize,
            deadline: self.until(0.9).deadline.min(Instant::now() + time),
        };
        let cancel = host.cancel;
        let found = explorer.find(effort, &|| cancel.is_cancelled(), &mut |arguments| {
            self.try_sketch(host, arguments).transpose()
        });
        cancel.proceed()?;
        found.transpose()
    }

    fn try_sketch(&mut self, host: &mut Host, arguments: &[Sketch]) -> Found {
        for case in 0..self.cases.len() {
            let inputs = inputs_for(&self.cases[case].harness, arguments);
            if let Some(verdict) = self.try_inputs(host, case, inputs, self.grace(0.02))? {
                return Ok(Some(verdict));
            }
        }
        Ok(None)
    }
}
