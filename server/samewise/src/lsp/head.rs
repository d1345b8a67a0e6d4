//! The commits that `HEAD` and the baseline name, asked of git only when they may have changed.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::watcher::Watcher;
use crate::project::files::{self, Stamp};
use crate::project::git::Repository;

pub struct Head {
    own_folder: PathBuf,
    common_folder: PathBuf,
    /// The watcher tells of a change a moment later, and an edit may come in between.
    watched: Vec<(PathBuf, Option<Stamp>)>,
    commits: HashMap<String, Result<Option<String>, String>>,
    pub watcher: Option<Watcher>,
}

impl Head {
    pub fn watch(
        repository: &Repository,
        on_change: impl Fn(&Path) + Send + 'static,
    ) -> anyhow::Result<Self> {
        let (own_folder, common_folder) = repository.state_folders()?;
        let watcher = Watcher::start(&repository.root, [&own_folder, &common_folder], on_change);
        let warn = |error: &_| {
            tracing::warn!("commits will be noticed only at an edit or a save: {error}")
        };
        Ok(Self {
            own_folder,
            common_folder,
            watched: Vec::new(),
            commits: HashMap::new(),
            watcher: watcher.inspect_err(warn).ok(),
        })
    }

    pub fn forget(&mut self) {
        self.commits.clear();
    }

    /// `None` for a `HEAD` that has no commit yet.
    pub fn commit(
        &mut self,
        repository: &Repository,
        revision: &str,
    ) -> Result<Option<String>, String> {
        let moved = self
            .watched
            .iter()
            .any(|(path, stamp)| Stamp::of(path) != *stamp);
        if moved || self.watched.is_empty() {
            // Stamps are taken first, so that a commit made meanwhile is noticed next time.
            self.watched = self.stamps();
            self.forget();
        }
        let ask = || {
            repository
                .commit(revision)
                .map_err(|error| format!("{error:#}"))
        };
        self.commits
            .entry(revision.into())
            .or_insert_with(ask)
            .clone()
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
