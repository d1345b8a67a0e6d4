//! How proving and the long search share a function's budget, after the quick pass.

use std::time::Duration;

use samewise_prove::{Claim, Proof, Unproved};
use samewise_refute::{Conclusion, Host, Search};

use super::{Candidate, Judge};
use crate::assuming::Assuming;
use crate::prover::Attempt;
use crate::{Error, Obstacle, Verdict};
use samewise_term::{Reference, Sided, Signature};

/// Nearly all proofs take less, and a counterexample should not wait for one that will fail.
const SHARE_FOR_BRIEF_PROOF: f64 = 0.03;
const SHARE_FOR_LONG_PROOF: f64 = 0.4;
const SHARE_FOR_PROOF_ASSUMING: f64 = 0.2;

impl Judge<'_> {
    pub(super) fn settle(
        &mut self,
        host: &mut Host,
        candidate: &Candidate,
        search: &mut Search,
        unrunnable: Option<Conclusion>,
    ) -> Result<(Conclusion, Option<Unproved>), Error> {
        let Some(signatures) = candidate.subject.map(|it| it.signature).both() else {
            return Ok((search.finish(host, None)?, None));
        };
        if !search.has_seen_difference() {
            let evaluated = (!candidate.edited && search.is_complete()).then(Proof::by_evaluation);
            match (self.inherit(host, candidate)?.or(evaluated), &unrunnable) {
                (Some(proof), None) => return Ok((search.finish_with(host, proof)?, None)),
                (Some(proof), Some(it)) => {
                    return Ok((
                        Conclusion {
                            verdict: Verdict::Proved(proof),
                            notes: it.notes.clone(),
                        },
                        None,
                    ));
                }
                (None, _) => {}
            }
        }
        let claim = Claim {
            programs: self.programs,
            code: &candidate.code,
            signatures,
            unchanged: &self.changes.unchanged(&candidate.code),
        };
        if search.has_seen_difference() {
            // The solver may yet find an ordinary input, where testing found an extreme one.
            let explorer = self.prover.explorer(&claim)?;
            return Ok((search.finish(host, Some(explorer))?, None));
        }
        if let Some(class) = self.class_with_changed_instance(signatures.new) {
            let conclusion = unrunnable.map_or_else(|| search.finish(host, None), Ok)?;
            return Ok((conclusion, Some(Unproved::ChangedInstance(class))));
        }
        let [brief, long] =
            [SHARE_FOR_BRIEF_PROOF, SHARE_FOR_LONG_PROOF].map(|it| search.budget().mul_f64(it));
        let time = if unrunnable.is_some() { long } else { brief };
        let Attempt { mut result, spent } = self.prover.attempt(&claim, time, host.cancel)?;
        search.charge(spent);
        if result.is_err() && search.is_complete() {
            result = Ok(Proof::by_evaluation());
        }
        let needs_longer = unrunnable.is_none() && spent >= time;
        let mut conclusion = match (&result, unrunnable) {
            (_, Some(conclusion)) => conclusion,
            (Ok(proof), None) => return Ok((search.finish_with(host, proof.clone())?, None)),
            (Err(_), None) => {
                search.reserve(if needs_longer { long } else { Duration::ZERO });
                search.finish(host, Some(self.prover.explorer(&claim)?))?
            }
        };
        let ran_in_vain = matches!(
            conclusion.verdict,
            Verdict::Unchecked(Obstacle::NotReached { .. } | Obstacle::AlwaysFails { .. })
        );
        if needs_longer && (ran_in_vain || may_be_the_same(&conclusion.verdict)) {
            let attempt = self.prover.attempt(&claim, long, host.cancel)?;
            search.charge(attempt.spent);
            result = attempt.result;
        }
        // Only after testing, which finds an `assume` that nothing meets.
        if result.is_err()
            && may_be_the_same(&conclusion.verdict)
            && let Some((proof, spent)) = self.prove_assuming(
                host,
                candidate,
                matches!(conclusion.verdict, Verdict::Tested(_)),
            )?
        {
            search.charge(spent);
            result = Ok(proof);
        }
        if let Ok(proof) = &result {
            conclusion.verdict = Verdict::Proved(proof.clone());
        }
        Ok((conclusion, result.err()))
    }

    /// A proof passes both versions the same dictionary, but each is run at its own instances.
    pub(super) fn class_with_changed_instance(&mut self, signature: &Signature) -> Option<String> {
        let programs = self.programs;
        let classes = signature.constraints.iter().filter_map(|it| it.name());
        let classes = Vec::from_iter(classes.filter(|it| programs.new.defines(it)));
        let mut instances = programs.new.instances();
        let changed = instances.find(|it| {
            it.head.name().is_some_and(|it| classes.contains(&it))
                && programs.old.instance(&it.dictionary).is_some()
                && self
                    .changes
                    .has_changed(&Sided::from_fn(|_| it.dictionary.clone().into()))
        });
        Some(changed?.head.name()?.text().to_owned())
    }

    fn prove_assuming(
        &mut self,
        host: &mut Host,
        candidate @ Candidate { subject, .. }: &Candidate,
        is_met: bool,
    ) -> Result<Option<(Proof, Duration)>, Error> {
        let mut assumptions = Vec::from_iter(self.written_assumptions(*subject).map(|it| it.1));
        // A point-free version has no names for the arguments.
        assumptions.sort_by(|a, b| a.condition.cmp(&b.condition).then(b.arity.cmp(&a.arity)));
        assumptions.dedup_by(|a, b| a.condition == b.condition);
        // The wrapper can name a method, but not one instance of it.
        let is_plain = subject.all(|it| it.code == Reference::from(it.name.clone()));
        if assumptions.is_empty() || !is_plain {
            return Ok(None);
        }
        let assuming = Assuming {
            request: self.request,
            compiled: self.compiled,
            function: subject.map(|it| it.name),
            assumptions,
            is_met,
        };
        let time = self.budget(candidate).mul_f64(SHARE_FOR_PROOF_ASSUMING);
        assuming.prove(host.ghc, self.prover, time, host.cancel)
    }
}

fn may_be_the_same(verdict: &Verdict) -> bool {
    match verdict {
        Verdict::Unchecked(obstacle) => obstacle.allows_proof(),
        verdict => matches!(verdict, Verdict::Tested(_)),
    }
}
