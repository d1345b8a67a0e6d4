//! What the documents of one repository share: its files, settings and head.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

use samewise_check::Workplace;
use samewise_source::{File, Layout, is_manifest};

use super::documents::Snapshot;
use super::head::Head;
use crate::project::accepted::{self, AcceptedFile};
use crate::project::config::{self, Config};
use crate::project::disk::Disk;
use crate::project::files::{self, Stamp};
use crate::project::git::Repository;
use crate::project::workplaces::Workplaces;

pub struct Folder {
    top: PathBuf,
    pub disk: Disk,
    pub workplaces: Workplaces,
    manifests: BTreeSet<PathBuf>,
    git: Option<(Repository, Head)>,
    budget: Option<Duration>,
    config: (Option<Stamp>, Config),
    accepted: (Option<Stamp>, HashSet<String>),
}

impl Folder {
    pub fn new(top: &Path, budget: Option<Duration>) -> Self {
        Self {
            top: top.into(),
            disk: Disk::new(Some(top)),
            // Files of no repository may be anybody's, and must not see each other's code.
            workplaces: if top.parent().is_some() {
                Workplaces::cached(top)
            } else {
                Workplaces::passing(top)
            },
            manifests: BTreeSet::new(),
            git: None,
            budget,
            config: (None, Config::none(budget)),
            accepted: (None, HashSet::new()),
        }
    }

    pub fn watch(&mut self, repository: Repository) -> anyhow::Result<()> {
        if self.git.is_none() {
            let head = Head::watch(&repository)?;
            self.git = Some((repository, head));
        }
        Ok(())
    }

    pub fn head(&mut self) -> Option<(&Repository, &str)> {
        let (repository, head) = self.git.as_mut()?;
        Some((repository, head.commit(repository)?))
    }

    pub fn list_manifests(&mut self, file: &Path) {
        match &self.git {
            Some((repository, _)) => {
                let listed = repository.files().into_iter().flatten();
                self.manifests = listed.filter(|it| is_manifest(it)).collect();
            }
            None => self.manifests.extend(files::manifests_above(file)),
        }
    }

    /// Also lays the open documents over the files on disk.
    pub fn layout(&mut self, snapshot: &Snapshot, workplace: &Workplace) -> Layout {
        let top = if self.git.is_some() {
            &self.top
        } else {
            Path::new("")
        };
        let earlier = std::mem::take(&mut self.disk.buffers);
        let inside = snapshot
            .buffers
            .iter()
            .filter_map(|(path, text)| Some((path.strip_prefix(top).ok()?, text)));
        for (path, text) in inside {
            // The same file keeps what was worked out from it.
            let (text, known) = (text.to_string(), earlier.get(path));
            let file = known.filter(|it| *it.bytes == *text.as_bytes()).cloned();
            self.disk
                .buffers
                .insert(path.into(), file.unwrap_or_else(|| File::new(path, text)));
        }
        let manifests = Vec::from_iter(self.manifests.iter().cloned());
        Layout::read(&manifests, &mut self.disk, &workplace.setup, top)
    }

    /// `samewise.toml`, and the accepted changes. Only a repository has them.
    pub fn settings(&mut self, warn: &dyn Fn(&str)) -> (Config, HashSet<String>) {
        let stamp = |name| Stamp::of(&self.top.join(name)).filter(|_| self.git.is_some());
        let stamps = [config::FILE_NAME, accepted::FILE_NAME].map(stamp);
        let warn = |error: anyhow::Error| warn(&format!("{error:#}"));
        if stamps[0] != self.config.0 {
            let config = Config::read(&self.top, self.budget).map_err(warn);
            self.config = (
                stamps[0],
                config.unwrap_or_else(|()| Config::none(self.budget)),
            );
        }
        if stamps[1] != self.accepted.0 {
            let file = AcceptedFile::read(&self.top).map_err(warn);
            self.accepted = (
                stamps[1],
                file.map(|file| file.changes()).unwrap_or_default(),
            );
        }
        (self.config.1.clone(), self.accepted.1.clone())
    }
}
