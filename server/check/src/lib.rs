//! The one entry point: two versions of a module in, a verdict for each changed function out.

mod assuming;
mod build;
mod changes;
mod checker;
mod consultation;
mod doctor;
mod finding;
mod fingerprint;
mod judge;
mod likeness;
mod load;
mod namesakes;
mod prover;
mod recent;
mod request;
mod rules;
mod subject;
mod verdicts;

pub use checker::Checker;
pub use consultation::{Certify, Consultation, Writing, may_be_supplied, proof_file};
pub use doctor::{Examination, Health, examine};
pub use finding::*;
pub use judge::Trial;
pub use request::{Purpose, Request, Scope, Wish, Workplace};
pub use rules::Rules;
pub use samewise_ghc::{Cancel, cache_folder, sandbox_warning, store_folder};
pub use samewise_refute::EITHER;
pub use samewise_source::Version;

/// A thread that calls [`Checker::check`] needs this much stack: Core nests deeply.
pub const STACK_BYTES: usize = 512 << 20;

#[derive(Debug)]
pub enum Progress<'a> {
    /// Compiling samewise's own GHC worker, once per GHC installation.
    BuildingWorker,
    /// `done` and `total` count the modules that one version needs.
    Compiling {
        module: &'a str,
        done: usize,
        total: usize,
    },
    Checking {
        function: &'a str,
        done: usize,
        total: usize,
    },
    /// The functions that are about to be checked. Derived methods are left out.
    Changed(&'a [(&'a str, Place)]),
    /// Final for that function; the report repeats it.
    Found(&'a Finding),
    /// Every function has had its small inputs. What remains is the slower search.
    QuickPassDone,
    /// Every function has its verdict, and Liquid Haskell is being asked about this one.
    Consulting(&'a str),
}

#[derive(Debug, Clone, thiserror::Error)]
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
    /// The module cannot be checked as it stands, though GHC may well compile it.
    #[error("{0}")]
    Unfit(String),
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
