//! A repository's accepted edits, on their way into the store.

mod licence;

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use samewise_check::{Cancel, Checker, Progress, Version, Workplace, store_folder};
use samewise_curate::{Curator, Edit, Gathered};
use samewise_source::{Files, Layout, Tree, is_haskell, is_manifest};
use samewise_store::{Added, Batch, Origin, Store};

use crate::project::config::Config;
use crate::project::disk::Disk;
use crate::project::git::Repository;
use crate::project::revision::Revision;
use crate::project::workplaces::Workplaces;

const NOTICE: &str = "edits that you commit or accept are kept as training data, in a private store that \
    never leaves this machine. To turn that off, run `git config --global samewise.harvest false`, or leave out \
    `--global` for this repository alone. `samewise corpus forget` erases what is there.";

pub struct Harvest {
    pub repository: Repository,
    config: Config,
    workplace: Arc<Workplace>,
    /// The same compiler, with the repository's cache.
    project: Arc<Workplace>,
    store: Mutex<Store>,
    ignored: Mutex<HashMap<PathBuf, bool>>,
}

/// What a thread needs to check code.
pub struct Tools<'a> {
    pub checker: &'a mut Checker,
    pub cancel: &'a Cancel,
    pub progress: &'a mut dyn FnMut(Progress),
}

impl<'a> Tools<'a> {
    pub fn curator(self, workplace: &Arc<Workplace>, budget: Duration) -> Curator<'a> {
        Curator {
            checker: self.checker,
            cancel: self.cancel,
            progress: self.progress,
            workplace: workplace.clone(),
            budget,
        }
    }
}

/// How the store names a repository.
pub fn name_of(root: &Path) -> String {
    root.to_string_lossy().into_owned()
}

impl Harvest {
    /// `None` where harvesting is turned off.
    pub fn open(repository: &Repository, budget: Option<Duration>) -> anyhow::Result<Option<Self>> {
        if !Self::is_on(repository)? {
            return Ok(None);
        }
        Ok(Some(Self {
            store: Store::open(&store_folder()?)?.into(),
            repository: repository.clone(),
            workplace: Workplace::plain()?,
            project: Workplaces::cached(&repository.root).at(&None, &Cancel::default())?,
            ignored: Mutex::default(),
            config: Config::read(&repository.root, budget)?,
        }))
    }

    pub fn is_on(repository: &Repository) -> anyhow::Result<bool> {
        Ok(repository.flag("samewise.harvest", true)?
            && Config::read(&repository.root, None)?.harvests)
    }

    pub fn name(&self) -> String {
        name_of(&self.repository.root)
    }

    pub fn store(&self) -> MutexGuard<'_, Store> {
        self.store.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What the user is told, the first time only.
    pub fn notice(&self) -> anyhow::Result<Option<&'static str>> {
        Ok(self.store().is_first_notice("harvest")?.then_some(NOTICE))
    }

    pub fn keep(&self, batch: &Batch) -> anyhow::Result<Added> {
        Ok(self.store().add(batch)?)
    }

    /// Adding the batch marks the commit as mined.
    pub fn commit(&self, tools: Tools, commit: &str) -> anyhow::Result<Gathered> {
        let mut gathered = Gathered::default();
        gathered.batch.mined = Some((self.name(), commit.into()));
        let mut edited = self.repository.edited_by(commit)?;
        edited.retain(|it| it.iter().all(|it| is_haskell(it) && !self.is_ignored(it)));
        if edited.is_empty() {
            if self.repository.is_cut_off_at(commit)? {
                gathered.batch.mined = None;
            }
            return Ok(gathered);
        }
        let open = |id: &str| Revision::of_commit(&self.repository, Some(id));
        let mut revisions = [open(&format!("{commit}^"))?, open(commit)?];
        let then = Config::of_files(&mut revisions[1]);
        edited.retain(|it| then.harvests && !it.iter().any(|it| then.ignores(it)));
        let paths = revisions
            .each_ref()
            .map(|it| BTreeSet::from_iter(it.paths().cloned()));
        let layouts = [0, 1].map(|side| {
            let manifests =
                Vec::from_iter(paths[side].iter().filter(|it| is_manifest(it)).cloned());
            Layout::read(
                &manifests,
                &mut revisions[side],
                &self.workplace.setup,
                &self.repository.root,
            )
        });
        let (mut trees, mut curator) = (
            layouts.each_ref().map(Tree::new),
            tools.curator(&self.workplace, self.config.budget),
        );
        for places in edited {
            let versions = [0, 1].map(|side| {
                let file = revisions[side].read(&places[side])?;
                Some(trees[side].version(&file, &mut revisions[side]))
            });
            if let [Some(old), Some(new)] = &versions {
                let origin = self.origin(Some(commit), new, &paths[1], &mut revisions[1]);
                let more = self.edit(&mut curator, [old, new], None, &origin, &then)?;
                gathered.batch.append(more.batch);
                gathered.omissions.extend(more.omissions);
            }
        }
        revisions
            .iter_mut()
            .find_map(|it| it.failure.take())
            .map_or(Ok(gathered), Err)
    }

    pub fn accepted(
        &self,
        tools: Tools,
        versions: [&Version; 2],
        function: &str,
    ) -> anyhow::Result<Gathered> {
        let disk = &mut Disk::new(Some(&self.repository.root));
        let origin = self.origin(None, versions[1], &self.repository.files()?, disk);
        let curator = &mut tools.curator(&self.workplace, self.config.budget);
        self.edit(curator, versions, Some(function), &origin, &self.config)
    }

    /// `then` is the configuration as it was when the edit was made.
    fn edit(
        &self,
        curator: &mut Curator,
        [old, new]: [&Version; 2],
        function: Option<&str>,
        origin: &Origin,
        then: &Config,
    ) -> anyhow::Result<Gathered> {
        let edit = Edit {
            old,
            new,
            function,
            origin,
            rules: &self.config.rules,
            workplace: &self.project,
            is_ignored: &|it| then.ignores(it) || self.is_ignored(it),
        };
        // A store that cannot be read will be named when it is written to.
        Ok(curator.harvest(&edit, &|id| self.store().is_settled(id).unwrap_or(false))?)
    }

    fn origin(
        &self,
        commit: Option<&str>,
        version: &Version,
        paths: &BTreeSet<PathBuf>,
        files: &mut dyn Files,
    ) -> Origin {
        Origin {
            repository: self.name(),
            commit: commit.map(str::to_owned),
            path: version.main().path.to_string_lossy().into_owned(),
            licence: licence::of(version.main(), paths, files),
        }
    }

    fn is_ignored(&self, path: &Path) -> bool {
        let mut known = self.ignored.lock().unwrap_or_else(PoisonError::into_inner);
        let ask = || self.config.ignores(path) || self.repository.ignores(path).unwrap_or(true);
        *known.entry(path.into()).or_insert_with(ask)
    }
}
