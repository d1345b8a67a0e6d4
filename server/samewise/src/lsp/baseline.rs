//! What a document is compared with. An edit costs a few `stat` calls here, and no process.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use samewise_check::Version;

use super::documents::Snapshot;
use super::head::Head;
use crate::project::accepted::{self, AcceptedFile};
use crate::project::files::{self, Stamp};
use crate::project::git::Repository;
use crate::project::revision::Revision;

/// Files outside any repository share this root, and keep their absolute paths.
const NO_REPOSITORY: &str = "/";
const UNTITLED: &str = "Untitled.hs";

pub struct Sides {
    pub old: Version,
    pub new: Version,
    pub accepted: HashSet<String>,
}

pub struct Baseline {
    /// The key of its project. A buffer that is no file has none.
    root: Option<PathBuf>,
    /// Relative to the repository, as `samewise check` names it.
    name: PathBuf,
    opening_text: String,
    at_opening: Option<Version>,
    /// The commit last looked at, and the file's version there if it has one.
    at_head: Option<(String, Option<Version>)>,
}

impl Baseline {
    pub fn new(path: Option<PathBuf>, opening_text: String, projects: &mut Projects) -> Self {
        let mut baseline = Self {
            root: path.as_ref().map(|_| NO_REPOSITORY.into()),
            name: path.unwrap_or_else(|| UNTITLED.into()),
            opening_text,
            at_opening: None,
            at_head: None,
        };
        baseline.look_for_repository(projects);
        baseline
    }

    pub fn name(&self) -> &Path {
        &self.name
    }

    /// Runs git, unless the file is already known to be in a repository.
    pub fn look_for_repository(&mut self, projects: &mut Projects) {
        if !self.name.is_absolute() {
            return;
        }
        match projects.enter(&self.name) {
            Ok((root, name)) => (self.root, self.name) = (Some(root), name),
            Err(error) => tracing::debug!("no repository for {}: {error}", self.name.display()),
        }
    }

    /// `warn` hears of problems that the user can mend.
    pub fn sides(
        &mut self,
        snapshot: &Snapshot,
        projects: &mut Projects,
        warn: &dyn Fn(&str),
    ) -> Sides {
        let mut project = self.root.as_ref().map(|root| projects.at(root));
        let mut read = |path: &Path| project.as_mut()?.read(path, snapshot);
        let new = Version::gather(&self.name, &snapshot.text.to_string(), &mut read);
        let at_opening = (self.at_opening)
            .get_or_insert_with(|| Version::gather(&self.name, &self.opening_text, &mut read));

        let Some(Project { git: Some(git), .. }) = project else {
            return Sides {
                old: at_opening.clone(),
                new,
                accepted: HashSet::new(),
            };
        };
        match git.head.commit(&git.repository) {
            None => self.at_head = None,
            Some(commit)
                if self
                    .at_head
                    .as_ref()
                    .is_some_and(|(seen, _)| seen == commit) => {}
            Some(commit) => {
                let version = committed(&git.repository, commit, &self.name);
                let version = version.map_err(|error| warn(&format!("{error:#}"))).ok();
                self.at_head = Some((commit.to_owned(), version.flatten()));
            }
        }
        let at_head = self
            .at_head
            .as_ref()
            .and_then(|(_, version)| version.as_ref());
        Sides {
            old: at_head.unwrap_or(at_opening).clone(),
            new,
            accepted: git.accepted(warn),
        }
    }
}

fn committed(
    repository: &Repository,
    commit: &str,
    path: &Path,
) -> anyhow::Result<Option<Version>> {
    let mut revision = Revision::open(repository, commit)?;
    revision
        .read(path)?
        .map(|text| revision.gather(path, &text))
        .transpose()
}

/// By root folder.
#[derive(Default)]
pub struct Projects(HashMap<PathBuf, Project>);

impl Projects {
    fn at(&mut self, root: &Path) -> &mut Project {
        let new = || Project {
            root: root.to_owned(),
            git: None,
            on_disk: HashMap::new(),
        };
        self.0.entry(root.to_owned()).or_insert_with(new)
    }

    /// The root of the repository around `file`, and the file's path from there.
    fn enter(&mut self, file: &Path) -> anyhow::Result<(PathBuf, PathBuf)> {
        let folder = file.ancestors().skip(1).find(|folder| folder.is_dir());
        let repository = Repository::around(folder.unwrap_or(file))?;
        let (root, name) = (
            repository.root.clone(),
            file.strip_prefix(&repository.root)?.into(),
        );
        let project = self.at(&root);
        if project.git.is_none() {
            let head = Head::watch(&repository)?;
            project.git = Some(Git {
                repository,
                head,
                accepted: (None, HashSet::new()),
            });
        }
        Ok((root, name))
    }
}

struct Project {
    root: PathBuf,
    git: Option<Git>,
    /// Imported modules that are not open.
    on_disk: HashMap<PathBuf, (Stamp, Option<String>)>,
}

impl Project {
    fn read(&mut self, path: &Path, snapshot: &Snapshot) -> Option<String> {
        let path = self.root.join(files::normalise(path)?);
        if let Some(buffer) = snapshot.buffers.get(&path) {
            return Some(buffer.to_string());
        }
        let stamp = Stamp::of(&path)?;
        if let Some((_, text)) = self.on_disk.get(&path).filter(|(seen, _)| *seen == stamp) {
            return text.clone();
        }
        let text = files::read_inside(&self.root, &path);
        self.on_disk.insert(path, (stamp, text.clone()));
        text
    }
}

struct Git {
    repository: Repository,
    head: Head,
    accepted: (Option<Stamp>, HashSet<String>),
}

impl Git {
    fn accepted(&mut self, warn: &dyn Fn(&str)) -> HashSet<String> {
        let root = &self.repository.root;
        let stamp = Stamp::of(&root.join(accepted::FILE_NAME));
        if stamp != self.accepted.0 {
            let file = AcceptedFile::read(root).map_err(|error| warn(&format!("{error:#}")));
            self.accepted = (stamp, file.map(|file| file.changes()).unwrap_or_default());
        }
        self.accepted.1.clone()
    }
}
