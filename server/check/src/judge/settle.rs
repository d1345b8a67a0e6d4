//! How proving and the long search share a function's budget, after the quick pass.

use std::time::Duration;

use samewise_prove::{Claim, Proof, Unproved};
use samewise_refute::{Conclusion, Host, Search};

use super::{Candidate, Judge};
use crate::assuming::Assuming;
use crate::prover::Attempt;
use crate::{Error, Obstacle, Side, Verdict};
use samewise_term::{Reference, Sided, Signature};

/// Nearly all proofs take less, and a counterexample should not wait for one that will fail.
const SHARE_FOR_BRIEF_PROOF: f64 = 0.03;
const SHARE_FOR_LONG_PROOF: f64 = 0.4;
const SHARE_FOR_PROOF_ASSUMING: f64 = 0.2;

/// A function that the quick pass left open.
pub(super) struct Open<'a> {
    pub candidate: &'a Candidate<'a>,
    pub search: Search,
    /// Why it cannot be run, if it cannot.
    pub unrunnable: Option<Conclusion>,
    /// Why the brief proof failed, and whether a longer one is due. `None` if none was sought.
    pub unproved: Option<(Unproved, bool)>,
}

impl<'a> Judge<'a> {
    /// `None` means that [`Judge::settle`] is needed.
    pub(super) fn prove_briefly(
        &mut self,
        host: &mut Host,
        open: &mut Open,
    ) -> Result<Option<Conclusion>, Error> {
        let Some(proof) = self.brief_proof(host, open)? else {
            return Ok(None);
        };
        Ok(Some(match open.unrunnable.take() {
            None => open.search.finish_with(host, proof)?,
            Some(it) => Conclusion {
                verdict: Verdict::Proved(proof),
                notes: it.notes,
            },
        }))
    }

    fn brief_proof(&mut self, host: &mut Host, open: &mut Open) -> Result<Option<Proof>, Error> {
        let Open {
            candidate, search, ..
        } = open;
        let signatures = candidate.subject.map(|it| it.signature).both();
        let Some(signatures) = signatures.filter(|_| !search.has_seen_difference()) else {
            return Ok(None);
        };
        let evaluated = search.is_complete().then(Proof::by_evaluation);
        let known = self.inherit(host, candidate)?;
        let known = known.or(evaluated.clone().filter(|_| !candidate.edited));
        if known.is_some() || self.class_with_changed_instance(signatures.new).is_some() {
            return Ok(known);
        }
        let claim = Claim {
            programs: self.programs,
            code: &candidate.code,
            signatures,
            unchanged: &self.changes.unchanged(&candidate.code),
        };
        let time = search.budget().mul_f64(SHARE_FOR_BRIEF_PROOF);
        let Attempt { result, spent } = self.prover.attempt(&claim, time, host.cancel)?;
        search.charge(spent);
        // For what cannot be run, a proof is the only answer.
        let needs_longer = spent >= time || open.unrunnable.is_some();
        open.unproved = result.as_ref().err().map(|it| (it.clone(), needs_longer));
        Ok(result.ok().or(evaluated))
    }

    pub(super) fn settle(
        &mut self,
        host: &mut Host,
        open: &mut Open,
    ) -> Result<(Conclusion, Option<Unproved>), Error> {
        let (candidate, search, unrunnable) =
            (open.candidate, &mut open.search, open.unrunnable.take());
        let Some(signatures) = candidate.subject.map(|it| it.signature).both() else {
            return Ok((search.finish(host, None)?, None));
        };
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
        let (unproved, needs_longer) = open.unproved.take().expect("a brief proof was sought");
        let (mut result, long) = (Err(unproved), search.budget().mul_f64(SHARE_FOR_LONG_PROOF));
        let mut conclusion = match unrunnable {
            Some(conclusion) => conclusion,
            None => {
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

    /// `is_met` says that some input is known to meet the conditions. Otherwise one is sought, or
    /// the proof would be empty. Also gives the time that it took, which leaves out compiling.
    fn prove_assuming(
        &mut self,
        host: &mut Host,
        candidate: &Candidate,
        is_met: bool,
    ) -> Result<Option<(Proof, Duration)>, Error> {
        let Some(assuming) = self.assuming(candidate) else {
            return Ok(None);
        };
        let time = self.budget(candidate).mul_f64(SHARE_FOR_PROOF_ASSUMING);
        assuming.with_claim(host.ghc, host.cancel, |claim| {
            if !is_met && !self.prover.can_answer(claim)? {
                return Ok(None);
            }
            let attempt = self.prover.attempt(claim, time, host.cancel)?;
            Ok(attempt.result.ok().map(|it| (it, attempt.spent)))
        })
    }

    pub(super) fn assuming<'c>(
        &self,
        Candidate { subject, .. }: &Candidate<'c>,
    ) -> Option<Assuming<'c>>
    where
        'a: 'c,
    {
        // Both wrappers get the same words, which surely mean what the user meant only in the
        // version that has them. So those of one version are taken, and never a mixture.
        let written = Vec::from_iter(self.written_assumptions(*subject));
        let of_side = |side| {
            Vec::from_iter(
                written
                    .iter()
                    .filter(|it| it.0 == side)
                    .map(|it| it.1.clone()),
            )
        };
        // A point-free version has no names for the arguments.
        let assumptions = ([Side::Old, Side::New].map(of_side).into_iter())
            .max_by_key(|all| (all.len(), all.iter().map(|it| it.arity).max()))?;
        // The wrapper can name a method, but not one instance of it.
        let is_plain = subject.all(|it| it.code == Reference::from(it.name.clone()));
        (!assumptions.is_empty() && is_plain).then(|| Assuming {
            request: self.request,
            compiled: self.compiled,
            function: subject.map(|it| it.name),
            assumptions,
        })
    }
}

fn may_be_the_same(verdict: &Verdict) -> bool {
    match verdict {
        Verdict::Unchecked(obstacle) => obstacle.allows_proof(),
        verdict => matches!(verdict, Verdict::Tested(_)),
    }
}
