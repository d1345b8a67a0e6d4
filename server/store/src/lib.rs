//! One user's verified pairs and pool of programs, in SQLite. It decides no verdict.

mod commits;
mod export;
mod forget;
mod merge;
mod open;
mod read;
mod record;
mod write;

use std::path::{Path, PathBuf};

use rusqlite::{Connection, ErrorCode, Transaction, TransactionBehavior};

pub use export::{Balance, Export, Format, Split};
pub use forget::Forgotten;
pub use read::{Item, Statistics};
pub use record::{Evidence, Label, Origin, Pair, Program, Sighting, Tier};
pub use write::{Added, Batch};

/// Its name within its folder.
pub const FILE_NAME: &str = "corpus.sqlite";

/// A write that has returned is on the disk. Several processes may have the store open.
pub struct Store {
    connection: Connection,
    path: PathBuf,
}

/// Each names the file.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the store {} is damaged ({cause}), and was left untouched", path.display())]
    Damaged { path: PathBuf, cause: String },
    #[error("the store {} has version {version}, which needs a newer samewise. It was left untouched", path.display())]
    Newer { path: PathBuf, version: usize },
    #[error("cannot use the store {}: {cause}", path.display())]
    Unusable { path: PathBuf, cause: String },
    #[error("cannot write the export: {0}")]
    Output(std::io::Error),
}

impl Error {
    fn of(path: &Path, error: rusqlite::Error) -> Self {
        let (path, cause) = (path.to_owned(), error.to_string());
        match (error.sqlite_error_code(), error) {
            (Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase), _)
            | (_, rusqlite::Error::FromSqlConversionFailure(..)) => Self::Damaged { path, cause },
            _ => Self::Unusable { path, cause },
        }
    }

    fn unusable(path: &Path, cause: impl ToString) -> Self {
        let (path, cause) = (path.to_owned(), cause.to_string());
        Self::Unusable { path, cause }
    }
}

impl Store {
    pub fn path(&self) -> &Path {
        &self.path
    }

    fn query<T>(&self, ask: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T, Error> {
        ask(&self.connection).map_err(|it| Error::of(&self.path, it))
    }

    /// All of it happens, or none.
    fn change<T>(
        &mut self,
        work: impl FnOnce(&Transaction) -> rusqlite::Result<T>,
    ) -> Result<T, Error> {
        // A transaction that began by reading could not wait for another writer.
        let begun = (self.connection).transaction_with_behavior(TransactionBehavior::Immediate);
        let result = begun.and_then(|it| {
            let result = work(&it)?;
            it.commit().map(|()| result)
        });
        result.map_err(|it| Error::of(&self.path, it))
    }
}
