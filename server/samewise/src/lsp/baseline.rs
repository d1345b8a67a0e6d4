//! What a document is compared with. An edit costs a few `stat` calls here, and no process.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use samewise_check::{Error, Purpose, Request, Version, Workplace};
use samewise_source::{File, Files, InMemory, Layout, Tree, is_manifest};

use super::documents::Snapshot;
use super::folder::{Folder, Past};
use super::folders::Folders;
use super::results::Old;
use crate::output::wording;
use crate::project::changes::Side;

const UNTITLED: &str = "Untitled.hs";

pub struct Baseline {
    /// The key of its folder.
    pub top: PathBuf,
    /// Relative to the repository, as `samewise check` names it.
    pub name: PathBuf,
    is_file: bool,
    /// The folder of its cabal or stack project.
    root: Option<PathBuf>,
    opening_text: String,
    /// What the versions below were gathered with.
    workplace: Option<Arc<Workplace>>,
    at_opening: Option<Earlier>,
    /// The past last looked at, and the file's version there if it has one.
    in_past: (Past, Option<Earlier>),
}

#[derive(Clone)]
pub struct Earlier {
    pub version: Version,
    pub old: Arc<Old>,
}

/// A check of the whole document against its baseline.
pub struct Plan {
    pub request: Request,
    pub old: Arc<Old>,
    /// In words.
    pub baseline: String,
}

impl Baseline {
    pub fn new(path: Option<PathBuf>, opening_text: String, folders: &mut Folders) -> Self {
        let mut baseline = Self {
            top: folders.outside().top.clone(),
            is_file: path.is_some(),
            name: path.unwrap_or_else(|| UNTITLED.into()),
            root: None,
            opening_text,
            workplace: None,
            at_opening: None,
            in_past: (Past::None, None),
        };
        baseline.look_around(folders);
        baseline
    }

    /// Finds its repository and its project, which a saved file may have changed. It runs git.
    pub fn look_around(&mut self, folders: &mut Folders) {
        if self.name.is_absolute() {
            let (folder, name) = folders.around(&self.name);
            if folder.top != self.top {
                (self.top, self.name, self.workplace) = (folder.top.clone(), name, None);
            }
        }
        if self.is_file {
            self.root = folders.at(&self.top).find_project(&self.name);
        }
    }

    /// For a file that the past lacks, whose baseline is otherwise its text at opening.
    pub fn start_from(&mut self, text: String) {
        (self.opening_text, self.at_opening) = (text, None);
    }

    pub fn is_behind(&self, past: &Past) -> bool {
        self.in_past.0 != *past
    }

    pub fn is_from_commit(&self) -> bool {
        matches!(self.in_past, (Past::Commit(_), Some(_)))
    }

    /// `None` for a file that is to be left alone. `warn` hears of problems that the user can mend.
    pub fn plan(
        &mut self,
        snapshot: &Snapshot,
        folders: &mut Folders,
        warn: &dyn Fn(&str),
    ) -> Result<Option<Plan>, Error> {
        let folder = folders.at(&self.top);
        let (config, accepted) = folder.settings(warn);
        let (workplace, layout) = folder.layout(&self.root, &snapshot.buffers, &snapshot.cancel)?;
        if self.workplace.replace(workplace.clone()).as_ref() != Some(&workplace) {
            (self.at_opening, self.in_past) = (None, (Past::None, None));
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
        let at_opening = self.at_opening.get_or_insert_with(|| Earlier {
            version: version(&self.opening_text),
            old: Old::new(self.name.clone(), self.opening_text.clone(), false),
        });
        let (past, baseline) = folder.past(warn);
        if self.in_past.0 != past {
            let found = folder.with_files(&past, |side, folder| {
                earlier(side, folder, &self.name, &workplace)
            });
            self.in_past = (
                past,
                found
                    .map_err(|error| warn(&format!("{error:#}")))
                    .ok()
                    .flatten()
                    .flatten(),
            );
        }
        let (earlier, baseline) = match &self.in_past.1 {
            Some(earlier) => (earlier, baseline),
            None => (&*at_opening, "the file as it was opened".into()),
        };
        let sources = new.nodes.iter().filter_map(|it| it.source.path.parent());
        for it in BTreeSet::from_iter(sources.chain(self.root.as_deref())) {
            folder.watch(&self.top.join(it));
        }
        let request = Request {
            rules: config.rules,
            accepted,
            wishes: snapshot.wishes.clone(),
            // A report leaves the open documents' baselines loaded, and its verdicts are kept on disk.
            purpose: if snapshot.version.is_some() {
                Purpose::Editing
            } else {
                Purpose::Report
            },
            ..Request::new(earlier.version.clone(), new, workplace, config.budget)
        };
        Ok(Some(Plan {
            request,
            old: earlier.old.clone(),
            baseline,
        }))
    }
}

fn earlier(
    Side { files, paths }: Side,
    folder: &Folder,
    path: &Path,
    workplace: &Workplace,
) -> Option<Earlier> {
    let file = files.read(path).filter(|_| paths.contains(path))?;
    let manifests = Vec::from_iter(paths.into_iter().filter(|it| is_manifest(it)));
    let layout = Layout::read(&manifests, files, &workplace.setup, folder.origin());
    Some(Earlier {
        version: Tree::new(&layout).version(&file, files),
        old: Old::new(path.into(), file.text().into(), false),
    })
}
