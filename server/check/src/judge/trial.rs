//! Runs a function with no search for a verdict.

use std::collections::HashMap;

use samewise_refute::{Host, Search};

use super::{Candidate, Judge};
use crate::likeness::program_id;
use crate::{Counterexample, Error, Obstacle, Side};

/// A function of one module, tried alone.
#[derive(Debug)]
pub struct Trial {
    pub function: String,
    /// Equal for functions that differ only in names and layout.
    pub id: String,
    /// One that gave a result.
    pub call: Result<String, Obstacle>,
}

impl Judge<'_> {
    pub fn trials(self, host: &mut Host) -> Result<Vec<Trial>, Error> {
        self.for_each_wanted(|judge, candidate| {
            Ok(Trial {
                function: candidate.subject.new.label.clone(),
                id: judge.program_id(candidate, Side::New),
                call: judge
                    .search_for(candidate)
                    .map_or_else(|it| Ok(Err(it)), |mut it| it.working_call(host))?,
            })
        })
    }

    pub fn program_ids(
        self,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Result<HashMap<String, [String; 2]>, Error> {
        let all = self.for_each_wanted(|judge, candidate| {
            let function = &candidate.subject.new.label;
            let ids = || [Side::Old, Side::New].map(|side| judge.program_id(candidate, side));
            Ok(is_wanted(function).then(|| (function.clone(), ids())))
        })?;
        Ok(all.into_iter().flatten().collect())
    }

    fn program_id(&self, Candidate { subject, .. }: &Candidate, side: Side) -> String {
        let conditions = self.written_assumptions(*subject).filter(|it| it.0 == side);
        let conditions = Vec::from_iter(conditions.map(|it| it.1.condition));
        let own = subject[side];
        program_id(
            self.programs[side],
            &own.code,
            own.signature,
            conditions.iter().map(String::as_str),
        )
    }

    fn search_for(&self, candidate: &Candidate) -> Result<Search, Obstacle> {
        self.target(candidate)
            .map(|target| Search::new(target, self.budget(candidate)))
    }

    pub fn replays(
        self,
        host: &mut Host,
        call: &str,
    ) -> Result<Vec<Result<Option<Counterexample>, Obstacle>>, Error> {
        self.for_each_wanted(|judge, candidate| {
            Ok(judge
                .search_for(candidate)
                .map_or_else(|it| Ok(Err(it)), |mut it| it.replay(host, call))?)
        })
    }

    fn for_each_wanted<T>(
        mut self,
        mut work: impl FnMut(&Self, &Candidate) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let errors = self.errors();
        if !errors.is_empty() {
            return Err(Error::Compile(errors));
        }
        let (all, _) = self.subjects();
        let candidates = self.candidates(super::paired(&all));
        candidates.iter().map(|it| work(&self, it)).collect()
    }
}
