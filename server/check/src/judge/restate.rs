//! A function's two versions as a module for Liquid Haskell.

use samewise_liquid::ProofModule;
use samewise_prove::Claim;
use samewise_refute::Host;

use super::{Candidate, Judge};
use crate::Error;
use crate::fingerprint::change_id;

const SHARE_FOR_SEARCH: f64 = 0.6;

/// A function's name, the id of its change, and whether a proof is to be sought.
pub(crate) type Wanted<'a> = (&'a str, &'a str, bool);

impl Judge<'_> {
    /// For each function, its module or why it has none.
    pub fn restate(
        mut self,
        host: &mut Host,
        wanted: &[Wanted],
    ) -> Result<Vec<Result<ProofModule, String>>, Error> {
        let (all, _) = self.subjects();
        let mut paired = super::paired(&all);
        paired.retain(|it| wanted.iter().any(|own| own.0 == it.new.label));
        let (candidates, programs) = (self.candidates(paired), self.programs);
        let module = |&(function, change, is_sought): &Wanted| {
            let is_meant = |it: &&Candidate| {
                it.subject.new.label == function
                    && change_id(function, programs, &it.code) == change
            };
            let Some(candidate) = candidates.iter().find(is_meant) else {
                return Ok(Err("it was compared with another version".into()));
            };
            self.module_for(host, candidate, change, is_sought)
        };
        wanted.iter().map(module).collect()
    }

    fn module_for(
        &mut self,
        host: &mut Host,
        candidate: &Candidate,
        change: &str,
        is_sought: bool,
    ) -> Result<Result<ProofModule, String>, Error> {
        let Some(signatures) = candidate.subject.map(|it| it.signature).both() else {
            return Ok(Err("its type cannot be written down".into()));
        };
        let time = is_sought.then(|| self.budget(candidate).mul_f64(SHARE_FOR_SEARCH));
        let cancel = host.cancel;
        let guarded = match self.assuming(candidate) {
            Some(assuming) => assuming.with_claim(host.ghc, cancel, |claim| {
                self.prover.restate(claim, true, time, cancel).map(Some)
            })?,
            None => None,
        };
        let theory = match guarded {
            Some(theory) => theory,
            None => {
                let claim = Claim {
                    programs: self.programs,
                    code: &candidate.code,
                    signatures,
                    unchanged: &self.changes.unchanged(&candidate.code),
                };
                self.prover.restate(&claim, false, time, cancel)?
            }
        };
        Ok(theory
            .map(|it| ProofModule::new(&candidate.subject.new.label, change, it))
            .map_err(|it| format!("it cannot be stated for Liquid Haskell: {it}")))
    }
}
