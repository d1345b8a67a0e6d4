//! What the documents of one repository share: its files, settings and baseline.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::anyhow;
use samewise_check::{Cancel, Error, Workplace};
use samewise_source::{File, Files, Layout, is_manifest};

use super::documents::Buffers;
use super::head::Head;
use super::watcher::Watcher;
use crate::project::accepted::{self, Acceptance, AcceptedFile};
use crate::project::changes::{Side, is_read_by_ghc};
use crate::project::config::{self, Config};
use crate::project::disk::Disk;
use crate::project::files::{self, Stamp};
use crate::project::git::Repository;
use crate::project::revision::Revision;
use crate::project::workplaces::Workplaces;

/// What the user calls the files as they are when the baseline is chosen.
pub const NOW: &str = "now";

pub struct Folder {
    pub top: PathBuf,
    pub disk: Disk,
    pub workplaces: Workplaces,
    manifests: BTreeSet<PathBuf>,
    git: Option<(Repository, Head)>,
    revision: String,
    /// Outranks the revision, until `HEAD` moves.
    frozen: Option<Frozen>,
    times_frozen: u64,
    budget: Option<Duration>,
    /// `None` until it is read.
    config: Option<(Option<Stamp>, Config)>,
    accepted: (Option<Stamp>, HashSet<String>),
    /// Changes from a baseline that is no commit. Nobody else could match them, so they are not saved.
    accepted_here: HashSet<String>,
}

struct Frozen {
    head: Option<String>,
    /// What GHC reads is held as if it were in buffers.
    files: Disk,
}

/// The state of the files that edits are compared with.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Past {
    Commit(String),
    /// With a number that tells each time from the last.
    Frozen(u64),
    None,
}

impl Folder {
    pub fn new(top: &Path, revision: String, budget: Option<Duration>) -> Self {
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
            revision,
            frozen: None,
            times_frozen: 0,
            budget,
            config: None,
            accepted: (None, HashSet::new()),
            accepted_here: HashSet::new(),
        }
    }

    pub fn attach(&mut self, head: Head, repository: Repository) {
        self.git = Some((repository, head));
    }

    pub fn follow(&mut self, revision: &str) {
        (self.revision, self.frozen) = (revision.into(), None);
    }

    pub fn set_budget(&mut self, budget: Option<Duration>) {
        (self.budget, self.config) = (budget, None);
    }

    pub fn repository(&self) -> Option<&Repository> {
        self.git.as_ref().map(|it| &it.0)
    }

    /// For when the watcher has heard of a change.
    pub fn look_again(&mut self) {
        if let Some((_, head)) = &mut self.git {
            head.forget();
            head.watcher.iter_mut().for_each(Watcher::renew);
        }
    }

    pub fn watch(&mut self, folder: &Path) {
        let watcher = self.git.as_mut().and_then(|it| it.1.watcher.as_mut());
        watcher.into_iter().for_each(|it| it.add(folder));
    }

    fn commit(&mut self, revision: &str) -> Result<Option<String>, String> {
        self.git.as_mut().map_or(Ok(None), |(repository, head)| {
            head.commit(repository, revision)
        })
    }

    /// Also gives its name. A revision that is not there gives way to `HEAD`.
    pub fn past(&mut self, warn: &dyn Fn(&str)) -> (Past, String) {
        let head = self.commit("HEAD").unwrap_or_default();
        self.frozen.take_if(|it| it.head != head);
        if self.frozen.is_some() {
            return (
                Past::Frozen(self.times_frozen),
                "the moment you chose".into(),
            );
        }
        let (commit, name) = match self.commit(&self.revision.clone()) {
            Ok(commit) => (commit, self.revision.clone()),
            Err(problem) => {
                warn(&format!("{problem}\nHEAD is the baseline instead."));
                (head, "HEAD".into())
            }
        };
        (commit.map_or(Past::None, Past::Commit), name)
    }

    /// A revision as for `--base`, or [`NOW`].
    pub fn choose(&mut self, baseline: &str, buffers: &Buffers) -> anyhow::Result<()> {
        self.look_again();
        if baseline != NOW {
            self.commit(baseline).map_err(|it| anyhow!(it))?;
            self.follow(baseline);
        } else {
            self.lay_over(buffers);
            let mut files = Disk::new(Some(&self.top));
            let is_included = |it: &Path| it.extension().is_some_and(|it| it == "h" || it == "inc");
            let paths = self
                .paths()?
                .into_iter()
                .filter(|it| is_read_by_ghc(it) || is_included(it));
            files.buffers = paths
                .filter_map(|it| Some((it.clone(), self.disk.read(&it)?)))
                .collect();
            self.frozen = Some(Frozen {
                head: self.commit("HEAD").unwrap_or_default(),
                files,
            });
            self.times_frozen += 1;
        }
        self.accepted_here.clear();
        Ok(())
    }

    /// The files as they are now, open ones included.
    pub fn paths(&self) -> anyhow::Result<BTreeSet<PathBuf>> {
        let mut paths = self
            .repository()
            .map_or(Ok(self.manifests.clone()), Repository::files)?;
        paths.extend(self.disk.buffers.keys().cloned());
        Ok(paths)
    }

    /// Lends the old files and this folder, or gives `None` if there are none.
    pub fn with_files<T>(
        &mut self,
        past: &Past,
        read: impl FnOnce(Side, &mut Self) -> T,
    ) -> anyhow::Result<Option<T>> {
        match (past, self.repository()) {
            (Past::Commit(commit), Some(repository)) => {
                let mut files = Revision::of_commit(repository, Some(commit))?;
                let paths = files.paths().cloned().collect();
                let answer = read(
                    Side {
                        paths,
                        files: &mut files,
                    },
                    self,
                );
                files.failure.take().map_or(Ok(Some(answer)), Err)
            }
            _ => Ok(self.frozen.take().map(|mut frozen| {
                let paths = frozen.files.buffers.keys().cloned().collect();
                let answer = read(
                    Side {
                        paths,
                        files: &mut frozen.files,
                    },
                    self,
                );
                self.frozen = Some(frozen);
                answer
            })),
        }
    }

    /// Gives the folder of the file's cabal or stack project.
    pub fn find_project(&mut self, file: &Path) -> Option<PathBuf> {
        match self.repository() {
            Some(repository) => {
                let listed = repository.files().into_iter().flatten();
                self.manifests = listed.filter(|it| is_manifest(it)).collect();
            }
            None => self.manifests.extend(files::manifests_above(file)),
        }
        self.workplaces.root_of(file)
    }

    /// What the paths of its files start from.
    pub fn origin(&self) -> &Path {
        if self.git.is_some() {
            &self.top
        } else {
            Path::new("")
        }
    }

    /// Lays the open documents over the files on disk.
    pub fn lay_over(&mut self, buffers: &Buffers) {
        let (earlier, origin) = (
            std::mem::take(&mut self.disk.buffers),
            self.origin().to_owned(),
        );
        for (path, text) in buffers
            .iter()
            .filter_map(|(path, text)| Some((path.strip_prefix(&origin).ok()?, text)))
        {
            // The same file keeps what was worked out from it.
            let (text, known) = (text.to_string(), earlier.get(path));
            let file = known.filter(|it| *it.bytes == *text.as_bytes()).cloned();
            self.disk
                .buffers
                .insert(path.into(), file.unwrap_or_else(|| File::new(path, text)));
        }
    }

    /// For a project's folder, as [`Self::find_project`] gave it.
    pub fn layout(
        &mut self,
        root: &Option<PathBuf>,
        buffers: &Buffers,
        cancel: &Cancel,
    ) -> Result<(Arc<Workplace>, Layout), Error> {
        let workplace = self.workplaces.at(root, cancel)?;
        self.lay_over(buffers);
        let (manifests, origin) = (
            Vec::from_iter(self.manifests.iter().cloned()),
            self.origin().to_owned(),
        );
        let layout = Layout::read(&manifests, &mut self.disk, &workplace.setup, &origin);
        Ok((workplace, layout))
    }

    /// `samewise.toml`, and the accepted changes. Only a repository has them.
    pub fn settings(&mut self, warn: &dyn Fn(&str)) -> (Config, HashSet<String>) {
        let stamp = |name| Stamp::of(&self.top.join(name)).filter(|_| self.git.is_some());
        let stamps = [config::FILE_NAME, accepted::FILE_NAME].map(stamp);
        let warn = |error: anyhow::Error| warn(&format!("{error:#}"));
        self.config.take_if(|it| it.0 != stamps[0]);
        let config = self.config.get_or_insert_with(|| {
            let read =
                stamps[0].and_then(|_| Config::read(&self.top, self.budget).map_err(warn).ok());
            (stamps[0], read.unwrap_or_else(|| Config::none(self.budget)))
        });
        if stamps[1] != self.accepted.0 {
            let file = AcceptedFile::read(&self.top).map_err(warn);
            self.accepted = (
                stamps[1],
                file.map(|file| file.changes()).unwrap_or_default(),
            );
        }
        (config.1.clone(), &self.accepted.1 | &self.accepted_here)
    }

    pub fn accept(&mut self, acceptance: &Acceptance, is_from_commit: bool) -> anyhow::Result<()> {
        if !is_from_commit {
            self.accepted_here.insert(acceptance.change.clone());
            return Ok(());
        }
        let mut file = AcceptedFile::read(&self.top)?;
        file.add(acceptance);
        file.write()
    }
}
