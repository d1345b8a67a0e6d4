//! Single runs, for those who want no verdict.

use samewise_ghc::Error;
use samewise_term::{Observed, Outcome, Sided};

use super::{QUICK_BATCHES, QUICK_ENUMERATED, Search};
use crate::replay::Replayer;
use crate::target::{Halt, Host};
use crate::{Branches, Counterexample, Obstacle};

/// Of [`QUICK_BATCHES`].
const BATCHES_TRIED: usize = 4;

impl Search {
    /// A call on which the new version gives a result, with no error anywhere in it.
    pub fn working_call(&mut self, host: &mut Host) -> Result<Result<String, Obstacle>, Error> {
        unless_halted(
            self.prepare(host)
                .and_then(|()| self.find_working_call(host)),
        )
    }

    fn find_working_call(&mut self, host: &mut Host) -> Result<String, Halt> {
        self.started = std::time::Instant::now();
        let allowance = self.grace(0.1);
        let works = |it: &Outcome| {
            let is_fault = |it: &Observed| {
                matches!(
                    it,
                    Observed::Failure(_) | Observed::Stopped | Observed::Opaque
                )
            };
            !it.void && it.value.find(&is_fault).is_none()
        };
        for count in QUICK_BATCHES.into_iter().take(BATCHES_TRIED) {
            for case in 0..self.cases.len() {
                let own = &mut self.cases[case];
                let inputs =
                    own.inputs
                        .batch(&own.harness, &self.literals, count, QUICK_ENUMERATED / 4);
                let trials = own.harness.run(host, inputs, false, allowance)?;
                // The first inputs are empty, and show least.
                if let Some(trial) = trials.iter().rfind(|it| works(&it.outcomes.new)) {
                    return Ok(self.replayer(case).plain_call(host, trial)?);
                }
                trials
                    .into_iter()
                    .for_each(|it| self.tally.record(case, it));
            }
        }
        let harnesses = Vec::from_iter(self.cases.iter().map(|it| &it.harness));
        let none = || Sided::from_fn(|_| Branches::default());
        let tests = self
            .tally
            .conclude(&self.target, &harnesses, none(), none());
        Err(tests.err().unwrap_or(Obstacle::NeverAnswers).into())
    }

    /// `None` unless both versions run this very call, and differ on it.
    pub fn replay(
        &mut self,
        host: &mut Host,
        call: &str,
    ) -> Result<Result<Option<Counterexample>, Obstacle>, Error> {
        unless_halted(self.prepare(host).and_then(|()| {
            let replayer = Replayer {
                limits: self.longer_limits(),
                ..self.replayer(0)
            };
            let replay = replayer.run(host, call.into())?;
            Ok(replay
                .filter(|it| it.differs())
                .map(|it| it.counterexample(false)))
        }))
    }

    fn replayer(&self, case: usize) -> Replayer<'_> {
        Replayer {
            target: &self.target,
            harness: &self.cases[case].harness,
            limits: self.limits,
        }
    }
}

fn unless_halted<T>(result: Result<T, Halt>) -> Result<Result<T, Obstacle>, Error> {
    match result {
        Ok(found) => Ok(Ok(found)),
        Err(Halt::Obstacle(obstacle)) => Ok(Err(obstacle)),
        Err(Halt::Ghc(error)) => Err(error),
    }
}
