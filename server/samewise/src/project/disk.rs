//! The files of a work tree, or of an editor's buffers on top of one.

use std::collections::HashMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::anyhow;
use samewise_source::{File, Files};

use super::files::{self, Stamp};

pub struct Disk {
    /// Links that lead out of it are not followed. With none, paths are the process's own.
    root: Option<PathBuf>,
    known: HashMap<PathBuf, (Stamp, Option<Arc<File>>)>,
    /// Unsaved texts, by their paths from the root.
    pub buffers: HashMap<PathBuf, Arc<File>>,
    /// A file that is there but cannot be read. Taken as deleted, it would fail nothing.
    pub failure: Option<anyhow::Error>,
}

impl Disk {
    pub fn new(root: Option<&Path>) -> Self {
        Self {
            root: root.map(Path::to_owned),
            known: HashMap::new(),
            buffers: HashMap::new(),
            failure: None,
        }
    }

    fn locate(&self, path: &Path) -> PathBuf {
        self.root
            .as_ref()
            .map_or(path.to_owned(), |root| root.join(path))
    }

    fn load(&self, path: &Path) -> std::io::Result<Option<Arc<File>>> {
        let real = self.locate(path).canonicalize()?;
        // Reading a pipe that happens to lie there would never end.
        let is_ours =
            real.is_file() && self.root.as_ref().is_none_or(|root| real.starts_with(root));
        is_ours
            .then(|| Ok(File::new(path, fs::read(real)?)))
            .transpose()
    }
}

impl Files for Disk {
    fn read(&mut self, path: &Path) -> Option<Arc<File>> {
        if let Some(buffer) = self.buffers.get(path) {
            return Some(buffer.clone());
        }
        let loaded = Stamp::read(&self.locate(path)).and_then(|stamp| match self.known.get(path) {
            Some((seen, file)) if *seen == stamp => Ok((stamp, file.clone())),
            _ => Ok((stamp, self.load(path)?)),
        });
        match loaded {
            Ok((stamp, file)) => {
                self.known.insert(path.to_owned(), (stamp, file.clone()));
                return file;
            }
            Err(error) if error.kind() == ErrorKind::PermissionDenied => {
                self.failure = Some(anyhow!("cannot read {}: {error}", path.display()));
            }
            Err(_) => {}
        }
        None
    }

    fn under(&mut self, folder: &Path) -> Vec<PathBuf> {
        let start = self.locate(folder);
        let entries = walkdir::WalkDir::new(&start)
            .min_depth(1)
            .sort_by_file_name()
            .into_iter();
        let found = entries
            .take(files::MOST_LISTED)
            .flatten()
            .filter(|it| !it.file_type().is_dir());
        found
            .filter_map(|it| Some(folder.join(it.path().strip_prefix(&start).ok()?)))
            .collect()
    }
}
