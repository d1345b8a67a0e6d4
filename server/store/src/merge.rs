//! Takes in another store.

use std::path::Path;

use crate::{Added, Batch, Error, Store};

const BATCH_SIZE: usize = 5000;

impl Store {
    /// Stopping halfway loses nothing, and doing it again adds only the rest.
    pub fn merge(&mut self, other: &Path) -> Result<Added, Error> {
        let folder = tempfile::tempdir_in(self.path.parent().unwrap_or(&self.path));
        let folder = folder.map_err(|it| Error::unusable(&self.path, it))?;
        let (other, mut added, mut batch) = (
            Self::copy_of(other, folder.path())?,
            Added::default(),
            Batch::default(),
        );
        let mut flush = |batch: &mut Batch, least: usize| {
            if batch.size() >= least {
                added += self.add(&std::mem::take(batch))?;
            }
            Ok::<_, Error>(())
        };
        other.each_pair(|it| {
            batch.pairs.push(it);
            flush(&mut batch, BATCH_SIZE)
        })?;
        other.each_program(|it| {
            batch.programs.push(it);
            flush(&mut batch, BATCH_SIZE)
        })?;
        flush(&mut batch, 0)?;
        Ok(added)
    }
}
