//! The resident GHC. It compiles modules and runs terms; it chooses no input and words no verdict.

mod confined;
mod environment;
mod home;
mod lines;
mod protocol;
mod runner;
mod sandbox;
mod session;
mod store;
mod toolchain;
mod usage;
mod worker;
mod worker_build;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub use confined::{Confinement, Finished};
pub use environment::Environment;
pub use home::{cache_folder, store_folder};
pub use protocol::{
    Codec, Declaration, DeclaredConstructor, Diagnostic, Ending, Expression, Handle, Job, Pattern,
    Run, Term, UnitId,
};
pub use runner::Limits;
pub use sandbox::sandbox_warning;
pub use session::{Built, Compilation, Ghc, Part, SourceFile};
pub use store::{prune, read_checked, write_checked};
pub use toolchain::Toolchain;
pub use worker_build::WorkerBuild;

#[derive(Debug, Clone, thiserror::Error)]
pub enum Error {
    #[error("cancelled")]
    Cancelled,
    /// Another job is compiling this very module, and will store it.
    #[error("another job is compiling it")]
    Busy,
    /// GHC is missing or unusable. The text says what to do.
    #[error("{0}")]
    Setup(String),
    /// A confined program ran for this long, and was stopped.
    #[error("it gave no answer in {0:?}")]
    Late(std::time::Duration),
    /// GHC answered with these errors, and is still usable.
    #[error("{}", .0.first().map_or("GHC gave no reason", |it| &it.message))]
    Rejected(Vec<Diagnostic>),
    /// The session is no longer usable.
    #[error("{0}")]
    Lost(String),
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::Lost(format!("could not talk to GHC: {error}"))
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::Lost(format!("GHC sent a message that makes no sense: {error}"))
    }
}

/// Stops a check from another thread. Clones share one flag.
#[derive(Debug, Clone, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    pub fn proceed(&self) -> Result<(), Error> {
        if self.is_cancelled() {
            Err(Error::Cancelled)
        } else {
            Ok(())
        }
    }
}
