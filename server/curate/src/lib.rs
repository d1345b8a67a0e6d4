//! From edits and programs to what the store keeps. Each label comes from a check of the very text
//! that is stored, compiled alone.

mod credential;
mod edit;
mod pair;
mod program;
mod verify;

use std::sync::Arc;
use std::time::Duration;

use samewise_check::{Cancel, Checker, Error, Progress, Request, Scope, Version, Workplace};

pub use edit::Edit;
pub use pair::{Gathered, Omission, Texts};
pub use verify::Verification;

const MODULE_PATH: &str = "M.hs";
const SAMEWISE: &str = env!("CARGO_PKG_VERSION");

/// Its methods fail only when cancelled, or when GHC cannot be run at all.
pub struct Curator<'a> {
    pub checker: &'a mut Checker,
    /// One with no project.
    pub workplace: Arc<Workplace>,
    pub budget: Duration,
    pub cancel: &'a Cancel,
    pub progress: &'a mut dyn FnMut(Progress),
}

impl Curator<'_> {
    fn request(&self, entry: &str, old: &str, new: &str) -> Request {
        let [old, new] = [old, new].map(|it| Version::alone(MODULE_PATH, it));
        Request {
            scope: Scope::One(entry.into()),
            ..Request::new(old, new, self.workplace.clone(), self.budget)
        }
    }

    fn compiler(&self) -> String {
        format!("ghc-{}", self.workplace.setup.environment.toolchain.version)
    }
}

/// Sets apart what is wrong with this code alone, as a reason.
fn unless_unfit<T>(result: Result<T, Error>) -> Result<Result<T, String>, Error> {
    match result {
        Err(error @ (Error::Cancelled | Error::Setup(_))) => Err(error),
        Err(Error::Compile(errors)) => {
            let words = Vec::from_iter(errors[0].message.split_whitespace().take(40));
            Ok(Err(format!("it does not compile: {}", words.join(" "))))
        }
        other => Ok(other.map_err(|it| it.to_string())),
    }
}

fn id_of(parts: &[&str]) -> String {
    blake3::hash(parts.join("\0").as_bytes()).to_hex()[..32].to_owned()
}
