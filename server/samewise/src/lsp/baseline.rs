//! What a document is compared with. An edit costs a few `stat` calls here, and no process.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use samewise_check::{Error, Purpose, Request, Version, Workplace};
use samewise_source::{File, Files, InMemory, Layout, Tree, is_manifest};

use super::documents::Snapshot;
use super::folder::Folder;
use crate::output::wording;
use crate::project::git::Repository;
use crate::project::revision::Revision;

/// Files outside any repository share this root, and keep their absolute paths.
const NO_REPOSITORY: &str = "/";
const UNTITLED: &str = "Untitled.hs";

pub struct Baseline {
    /// The key of its folder.
    top: PathBuf,
    /// Relative to the repository, as `samewise check` names it.
    name: PathBuf,
    is_file: bool,
    /// The folder of its cabal or stack project.
    root: Option<PathBuf>,
    opening_text: String,
    /// What the versions below were gathered with.
    workplace: Option<Arc<Workplace>>,
    at_opening: Option<Version>,
    /// The commit last looked at, and the file's version there if it has one.
    at_head: Option<(String, Option<Version>)>,
}

/// By top folder.
pub struct Folders {
    known: HashMap<PathBuf, Folder>,
    /// From the command line.
    budget: Option<Duration>,
}

impl Folders {
    pub fn new(budget: Option<Duration>) -> Self {
        Self {
            known: HashMap::new(),
            budget,
        }
    }

    fn at(&mut self, top: &Path) -> &mut Folder {
        self.known
            .entry(top.to_owned())
            .or_insert_with(|| Folder::new(top, self.budget))
    }
}

impl Baseline {
    pub fn new(path: Option<PathBuf>, opening_text: String, folders: &mut Folders) -> Self {
        let mut baseline = Self {
            top: NO_REPOSITORY.into(),
            is_file: path.is_some(),
            name: path.unwrap_or_else(|| UNTITLED.into()),
            root: None,
            opening_text,
            workplace: None,
            at_opening: None,
            at_head: None,
        };
        baseline.look_around(folders);
        baseline
    }

    pub fn name(&self) -> &Path {
        &self.name
    }

    /// Finds its repository and its project, which a saved file may have changed. It runs git.
    pub fn look_around(&mut self, folders: &mut Folders) {
        if self.name.is_absolute()
            && let Err(error) = self.enter_repository(folders)
        {
            tracing::debug!("no repository for {}: {error}", self.name.display());
        }
        if self.is_file {
            let folder = folders.at(&self.top);
            folder.list_manifests(&self.name);
            self.root = folder.workplaces.root_of(&self.name);
        }
    }

    fn enter_repository(&mut self, folders: &mut Folders) -> anyhow::Result<()> {
        let folder = self.name.ancestors().skip(1).find(|folder| folder.is_dir());
        let repository = Repository::around(folder.unwrap_or(&self.name))?;
        let (top, name) = (
            repository.root.clone(),
            self.name.strip_prefix(&repository.root)?.into(),
        );
        folders.at(&top).watch(repository)?;
        (self.top, self.name, self.workplace) = (top, name, None);
        Ok(())
    }

    /// `None` for a file that is to be left alone. `warn` hears of problems that the user can mend.
    pub fn request(
        &mut self,
        snapshot: &Snapshot,
        folders: &mut Folders,
        warn: &dyn Fn(&str),
    ) -> Result<Option<Request>, Error> {
        let folder = folders.at(&self.top);
        let (config, accepted) = folder.settings(warn);
        let workplace = folder.workplaces.at(&self.root, &snapshot.cancel)?;
        if self.workplace.replace(workplace.clone()).as_ref() != Some(&workplace) {
            (self.at_opening, self.at_head) = (None, None);
            tracing::info!(
                "{}",
                wording::setup(self.root.as_deref().unwrap_or(&self.top), &workplace.setup)
            );
            for it in &workplace.setup.problems {
                warn(&wording::problem(
                    &it.summary,
                    it.command.as_deref(),
                    &it.output,
                ));
            }
        }
        let layout = folder.layout(snapshot, &workplace);
        if config.ignores(&self.name) || layout.is_excluded(&self.name) {
            return Ok(None);
        }
        let files: &mut dyn Files = if self.is_file {
            &mut folder.disk
        } else {
            &mut InMemory::default()
        };
        let mut version =
            |text: &str| Tree::new(&layout).version(&File::new(&self.name, text), files);
        let new = version(&snapshot.text.to_string());
        let at_opening = self
            .at_opening
            .get_or_insert_with(|| version(&self.opening_text));
        match folder.head() {
            None => self.at_head = None,
            Some((_, commit)) if self.at_head.as_ref().is_some_and(|it| it.0 == commit) => {}
            Some((repository, commit)) => {
                let version = committed(repository, commit, &self.name, &workplace);
                let version = version.map_err(|error| warn(&format!("{error:#}"))).ok();
                self.at_head = Some((commit.to_owned(), version.flatten()));
            }
        }
        let at_head = self.at_head.as_ref().and_then(|it| it.1.as_ref());
        Ok(Some(Request {
            old: at_head.unwrap_or(at_opening).clone(),
            new,
            workplace,
            function: None,
            budget: config.budget,
            rules: config.rules,
            accepted,
            purpose: Purpose::Editing,
        }))
    }
}

fn committed(
    repository: &Repository,
    commit: &str,
    path: &Path,
    workplace: &Workplace,
) -> anyhow::Result<Option<Version>> {
    let mut revision = Revision::of_commit(repository, Some(commit))?;
    let manifests = Vec::from_iter(revision.paths().filter(|it| is_manifest(it)).cloned());
    let layout = Layout::read(
        &manifests,
        &mut revision,
        &workplace.setup,
        &repository.root,
    );
    let is_committed = revision.paths().any(|it| it == path);
    let file = revision.read(path).filter(|_| is_committed);
    let version = file.map(|it| Tree::new(&layout).version(&it, &mut revision));
    revision.failure.take().map_or(Ok(version), Err)
}
