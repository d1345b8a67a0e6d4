//! The commit at `HEAD`, asked of git only when the files that decide it have changed.

use std::path::PathBuf;

use crate::project::files::{self, Stamp};
use crate::project::git::Repository;

pub struct Head {
    own_folder: PathBuf,
    common_folder: PathBuf,
    /// Empty until the first look.
    watched: Vec<(PathBuf, Option<Stamp>)>,
    commit: Option<String>,
}

impl Head {
    pub fn watch(repository: &Repository) -> anyhow::Result<Self> {
        let (own_folder, common_folder) = repository.state_folders()?;
        Ok(Self {
            own_folder,
            common_folder,
            watched: Vec::new(),
            commit: None,
        })
    }

    /// `None` before the first commit.
    pub fn commit(&mut self, repository: &Repository) -> Option<&str> {
        let moved = self
            .watched
            .iter()
            .any(|(path, stamp)| Stamp::of(path) != *stamp);
        if moved || self.watched.is_empty() {
            // Stamps are taken first, so that a commit made meanwhile is noticed next time.
            self.watched = self.stamps();
            match repository.commit("HEAD") {
                Ok(commit) => self.commit = commit,
                Err(error) => tracing::warn!("cannot read HEAD: {error:#}"),
            }
        }
        self.commit.as_deref()
    }

    /// A branch lives in a file of its own, in `packed-refs` or in a reftable.
    fn stamps(&self) -> Vec<(PathBuf, Option<Stamp>)> {
        let (own, common) = (&self.own_folder, &self.common_folder);
        let mut paths = vec![
            own.join("HEAD"),
            own.join("reftable/tables.list"),
            common.join("reftable/tables.list"),
            common.join("packed-refs"),
        ];
        paths.dedup();
        let stamped = |path: PathBuf| (path.clone(), Stamp::of(&path));
        let mut stamps: Vec<_> = paths.into_iter().map(stamped).collect();
        let head = files::read(&own.join("HEAD")).unwrap_or_default();
        stamps.extend(
            head.strip_prefix("ref:")
                .map(|branch| stamped(common.join(branch.trim()))),
        );
        stamps
    }
}
