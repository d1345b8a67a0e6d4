//! Runs a function with no search for a verdict.

use samewise_refute::{Host, Search};

use super::{Candidate, Judge};
use crate::likeness::program_id;
use crate::{Counterexample, Error, Obstacle};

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
        self.for_each_wanted(|judge, candidate, search| {
            let conditions = judge.assumptions(candidate.subject);
            let conditions = conditions.iter().map(|it| it.condition.as_str());
            let (subject, program) = (candidate.subject.new, judge.programs.new);
            Ok(Trial {
                function: subject.label.clone(),
                id: program_id(program, &subject.code, subject.signature, conditions),
                call: search.map_or_else(|it| Ok(Err(it)), |mut it| it.working_call(host))?,
            })
        })
    }

    pub fn replays(
        self,
        host: &mut Host,
        call: &str,
    ) -> Result<Vec<Result<Option<Counterexample>, Obstacle>>, Error> {
        self.for_each_wanted(|_, _, search| {
            Ok(search.map_or_else(|it| Ok(Err(it)), |mut it| it.replay(host, call))?)
        })
    }

    fn for_each_wanted<T>(
        mut self,
        mut work: impl FnMut(&Self, &Candidate, Result<Search, Obstacle>) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let errors = self.errors();
        if !errors.is_empty() {
            return Err(Error::Compile(errors));
        }
        let (all, _) = self.subjects();
        let candidates = self.candidates(super::paired(&all));
        let each = candidates.iter().map(|it| {
            let search = self
                .target(it)
                .map(|target| Search::new(target, self.budget(it)));
            work(&self, it, search)
        });
        each.collect()
    }
}
