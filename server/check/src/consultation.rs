//! Liquid Haskell's part in a check. It comes after the verdicts, so that none waits for it.

use std::collections::BTreeMap;
use std::time::Duration;

use samewise_ghc::Cancel;
use samewise_liquid::{Installation, Opinion, ProofModule, Referee, Standing, module_name};

use crate::{Checked, Error, Proof, Request, Unproved, Verdict};

/// Liquid Haskell gets this many times a function's budget.
const PATIENCE_IN_BUDGETS: u32 = 6;
const LEAST_PATIENCE: Duration = Duration::from_secs(10);

/// What is wanted of Liquid Haskell.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Consultation {
    pub certify: Certify,
    /// For the `proved` functions.
    pub writes_certificates: bool,
    /// For the `tested` ones that have no supplied proof.
    pub writes_skeletons: bool,
    /// The text of each supplied proof's file, by [`proof_file`].
    pub supplied: BTreeMap<String, String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Certify {
    #[default]
    Never,
    IfInstalled,
    Always,
}

/// A module that was asked for, or why it cannot be written.
#[derive(Debug)]
pub struct Writing {
    pub function: String,
    pub file: String,
    pub is_certificate: bool,
    pub text: Result<String, String>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Errand<'a> {
    Certificate,
    Skeleton,
    Review(&'a str),
}

/// The name of the file for a proof of this very change.
pub fn proof_file(function: &str, checked: &Checked) -> String {
    module_name(function, &checked.id) + ".hs"
}

/// Only a search that ran and saw no difference can be completed by a supplied proof.
pub fn may_be_supplied(checked: &Checked) -> bool {
    matches!(checked.verdict, Verdict::Tested(_))
        && matches!(
            checked.unproved,
            Some(Unproved::Stuck { .. } | Unproved::OutOfSteps)
        )
}

pub(crate) fn patience(budget: Duration) -> Duration {
    (budget * PATIENCE_IN_BUDGETS).max(LEAST_PATIENCE)
}

pub(crate) struct Consulting<'a> {
    pub request: &'a Request,
    pub wanted: &'a Consultation,
    pub cancel: &'a Cancel,
}

impl<'a> Consulting<'a> {
    pub fn errand(&self, function: &str, checked: &Checked) -> Option<Errand<'a>> {
        if let Verdict::Proved(_) = checked.verdict {
            return (self.wanted.writes_certificates || self.certifies())
                .then_some(Errand::Certificate);
        }
        may_be_supplied(checked).then_some(())?;
        let supplied = (self.wanted.supplied).get(&proof_file(function, checked));
        let review = supplied.map(|it| Errand::Review(it));
        review.or(self.wanted.writes_skeletons.then_some(Errand::Skeleton))
    }

    fn certifies(&self) -> bool {
        match self.wanted.certify {
            Certify::IfInstalled => self.installation().is_ok(),
            other => other == Certify::Always,
        }
    }

    fn installation(&self) -> Result<Installation, String> {
        let (environment, budget) = (
            &self.request.workplace.setup.environment,
            self.request.budget,
        );
        Installation::find(environment, patience(budget), self.cancel).map_err(|it| it.to_string())
    }

    /// Gives the module's text, if that was wanted.
    pub fn run(
        &self,
        referee: &mut Referee,
        (function, checked): (&str, &mut Checked),
        errand: Errand,
        module: Result<ProofModule, String>,
    ) -> Result<Option<Writing>, Error> {
        let is_certificate = errand == Errand::Certificate;
        let module = module.and_then(|it| match is_certificate && !it.has_proof {
            true => Err("no proof was found that needs only Liquid Haskell's rules".into()),
            false => Ok(it),
        });
        let (find, patience) = (&|| self.installation(), patience(self.request.budget));
        let is_asked = match errand {
            Errand::Certificate => self.certifies(),
            other => other != Errand::Skeleton,
        };
        checked.liquid = match (&module, errand) {
            _ if !is_asked => checked.liquid.take(),
            (Err(reason), _) => Some(Opinion::unsupported(reason)),
            (Ok(module), Errand::Review(file)) => {
                let opinion = referee.review(module, file, find, patience, self.cancel)?;
                if opinion.standing == Standing::Accepted && module.gaps.is_empty() {
                    checked.verdict = Verdict::Proved(Proof::supplied(module.assumes.clone()));
                    checked.unproved = None;
                }
                Some(opinion)
            }
            (Ok(module), _) => Some(referee.certify(module, find, patience, self.cancel)?),
        };
        let is_written =
            errand == Errand::Skeleton || (is_certificate && self.wanted.writes_certificates);
        Ok(is_written.then(|| Writing {
            function: function.into(),
            file: proof_file(function, checked),
            is_certificate,
            text: module.map(|it| it.text()),
        }))
    }
}
