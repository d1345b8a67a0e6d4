//! Replays a stored pair's evidence.

use samewise_check::Error;
use samewise_store::{Evidence, Pair};
use serde::Serialize;

use crate::{Curator, unless_unfit};

#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "outcome", content = "reason", rename_all = "lowercase")]
pub enum Verification {
    Confirmed,
    Contradicted(String),
    /// Such as where this machine lacks a package that the pair imports.
    Inconclusive(String),
}

impl Curator<'_> {
    pub fn verify(&mut self, pair: &Pair) -> Result<Verification, Error> {
        use Verification::{Confirmed, Contradicted, Inconclusive};
        if pair.label != pair.evidence.label() {
            return Ok(Contradicted("its label is not that of its evidence".into()));
        }
        let Evidence::Differs { call, old, new, .. } = &pair.evidence else {
            return Ok(match self.evidence(&pair.entry, &pair.old, &pair.new)? {
                Evidence::Proved { .. } => Confirmed,
                Evidence::Differs { call, .. } | Evidence::Hangs { call, .. } => {
                    Contradicted(format!("the versions differ on `{call}`"))
                }
                Evidence::Tested { .. } => Inconclusive("no proof was found in time".into()),
                Evidence::Unchecked { reason } => Inconclusive(reason),
            });
        };
        let request = self.request(&pair.entry, &pair.old, &pair.new);
        let replay = unless_unfit(
            self.checker
                .replay(&request, call, self.cancel, self.progress),
        )?;
        // The words of an error vary with the compiler.
        let is_alike =
            |a: &str, b: &str| a == b || (a.starts_with("error: ") && b.starts_with("error: "));
        Ok(
            match replay.and_then(|it| it.map_err(|it| it.to_string())) {
                Ok(Some(found)) if is_alike(&found.old, old) && is_alike(&found.new, new) => {
                    Confirmed
                }
                Ok(Some(found)) => {
                    Contradicted(format!("`{call}` gives {} and {}", found.old, found.new))
                }
                Ok(None) => Contradicted(format!("`{call}` does not tell the versions apart")),
                Err(reason) => Inconclusive(reason),
            },
        )
    }
}
