//! Passes `proved` on from helpers to the functions that changed only through them.

use samewise_prove::{Caller, Claim, Proof};
use samewise_refute::Host;
use samewise_term::{Program, Reference, Sided, Signature};

use super::candidates::has_new_type;
use super::{Candidate, Judge};
use crate::Error;

const SHARE_FOR_HELPER: f64 = 0.4;

impl Judge<'_> {
    pub(super) fn inherit(
        &mut self,
        host: &Host,
        candidate: &Candidate,
    ) -> Result<Option<Proof>, Error> {
        let Candidate {
            subject,
            code,
            causes,
            ..
        } = candidate;
        let signatures = subject.map(|it| it.signature).both();
        let is_caller = !causes.helpers.is_empty()
            && !causes.labels.contains(&subject.new.label)
            && !has_new_type(*subject);
        let Some(signatures) =
            signatures.filter(|it| is_caller && self.class_with_changed_instance(it.new).is_none())
        else {
            return Ok(None);
        };
        let programs = self.programs;
        let Ok((caller, assumes)) = Caller::of(&Claim {
            programs,
            code,
            signatures,
            unchanged: &Default::default(),
        }) else {
            return Ok(None);
        };
        let mut proofs = vec![];
        for (code, label) in &causes.helpers {
            let Some(signatures) =
                Sided::from_fn(|side| signature(programs[side], &code[side])).both()
            else {
                continue;
            };
            let time = self.request.budget.mul_f64(SHARE_FOR_HELPER);
            let unchanged = || self.changes.unchanged(code);
            let proof = self.prover.interchangeable(
                caller,
                (programs, code, signatures),
                unchanged,
                time,
                host.cancel,
            )?;
            proofs.extend(proof.map(|it| (code, (label.clone(), it))));
        }
        let mut used = vec![];
        let rest = self.changes.causes(code, &subject.new.label, |pair, _| {
            let found = proofs.iter().find(|it| it.0 == pair);
            used.extend(found.map(|it| it.1.clone()));
            found.is_some()
        });
        Ok((rest.labels.is_empty() && !used.is_empty()).then(|| Proof::through(&used, assumes)))
    }
}

fn signature<'a>(program: &'a Program, code: &Reference) -> Option<&'a Signature> {
    match &code.method {
        None => Some(&program.binding(&code.name)?.function.as_ref()?.signature),
        Some(method) => Some(
            &program
                .instance(&code.name)?
                .methods
                .iter()
                .find(|it| it.0 == *method)?
                .1,
        ),
    }
}
