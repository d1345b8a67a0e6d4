//! Gives each file its repository's folder.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::documents::SharedDocuments;
use super::folder::Folder;
use super::harvester::Errand;
use super::head::Head;
use super::settings::Settings;
use crate::project::changes::is_read_by_ghc;
use crate::project::git::Repository;

/// Files outside any repository share this root, and keep their absolute paths.
const NO_REPOSITORY: &str = "/";

pub struct Folders {
    /// By top folder.
    known: HashMap<PathBuf, Folder>,
    documents: SharedDocuments,
    /// From the command line.
    budget: Option<Duration>,
    settings: Settings,
}

impl Folders {
    pub fn new(documents: SharedDocuments, budget: Option<Duration>) -> Self {
        Self {
            known: HashMap::new(),
            documents,
            budget,
            settings: Settings::default(),
        }
    }

    pub fn configure(&mut self, settings: Settings) {
        for folder in self.known.values_mut() {
            if settings.baseline != self.settings.baseline {
                folder.follow(&settings.baseline);
            }
            folder.set_budget(settings.budget.or(self.budget));
        }
        self.settings = settings;
    }

    pub fn outside(&mut self) -> &mut Folder {
        self.at(Path::new(NO_REPOSITORY))
    }

    pub fn at(&mut self, top: &Path) -> &mut Folder {
        let new = || {
            Folder::new(
                top,
                self.settings.baseline.clone(),
                self.settings.budget.or(self.budget),
            )
        };
        self.known.entry(top.to_owned()).or_insert_with(new)
    }

    /// The folder of a file, or of a folder, and its path from there. It runs git.
    pub fn around(&mut self, path: &Path) -> (&mut Folder, PathBuf) {
        match self.enter_repository(path) {
            Ok((top, name)) => (self.at(&top), name),
            Err(error) => {
                tracing::debug!("no repository for {}: {error}", path.display());
                (self.outside(), path.into())
            }
        }
    }

    fn enter_repository(&mut self, path: &Path) -> anyhow::Result<(PathBuf, PathBuf)> {
        let repository =
            Repository::around(path.ancestors().find(|it| it.is_dir()).unwrap_or(path))?;
        let (top, documents) = (repository.root.clone(), self.documents.clone());
        let name = path.strip_prefix(&top)?.into();
        let folder = self.at(&top);
        if folder.repository().is_none() {
            let top = top.clone();
            let (first, listener) = (Errand::Look(top.clone()), documents.clone());
            let tell = move |path: &Path| {
                let mut documents = listener.lock();
                documents.disturb(&top, path);
                if !is_read_by_ghc(path) {
                    documents.harvest(Errand::Look(top.clone()));
                }
            };
            folder.attach(Head::watch(&repository, tell)?, repository);
            documents.lock().harvest(first);
        }
        Ok((top, name))
    }
}
