//! The one entry point: two versions of a module in, a verdict for each changed function out.

mod assuming;
mod changes;
mod checker;
mod doctor;
mod finding;
mod fingerprint;
mod judge;
mod load;
mod prover;
mod request;
mod subject;

pub use checker::Checker;
pub use doctor::{Examination, Health, examine};
pub use finding::*;
pub use request::{Purpose, Request, Version};
pub use samewise_ghc::{Cancel, sandbox_warning};

/// A thread that calls [`Checker::check`] needs this much stack: Core nests deeply.
pub const STACK_BYTES: usize = 512 << 20;

#[derive(Debug)]
pub enum Progress<'a> {
    /// Compiling samewise's own GHC worker, once per GHC installation.
    BuildingWorker,
    Compiling,
    Checking {
        function: &'a str,
        done: usize,
        total: usize,
    },
    /// Final for that function; the report repeats it.
    Found(&'a Finding),
    /// Every function has had its small inputs. What remains is the slower search.
    QuickPassDone,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cancelled")]
    Cancelled,
    /// No check can run: GHC is missing or unusable. The text says what to do.
    #[error("{0}")]
    Setup(String),
    /// Never empty.
    #[error("does not compile")]
    Compile(Vec<CompileError>),
    #[error("both versions must define `{0}`")]
    NoSuchFunction(String),
    /// This check alone is lost: GHC died or ran too long.
    #[error("{0}")]
    Lost(String),
}

impl From<samewise_ghc::Error> for Error {
    fn from(error: samewise_ghc::Error) -> Self {
        match error {
            samewise_ghc::Error::Cancelled => Self::Cancelled,
            samewise_ghc::Error::Setup(message) => Self::Setup(message),
            other => Self::Lost(other.to_string()),
        }
    }
}
