//! Looks at files and variables, and remembers what it saw, so that a change can be noticed.

use std::collections::BTreeMap;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::SystemTime;
use std::{env, fs};

use serde::{Deserialize, Serialize};

/// It takes no part in comparisons: two setups that say the same are equal.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Inputs(Arc<Mutex<Seen>>);

/// Only the first sight of each is kept, so that a change during the work shows afterwards.
#[derive(Debug, Default, Serialize, Deserialize)]
struct Seen {
    variables: BTreeMap<String, Option<String>>,
    paths: BTreeMap<PathBuf, Stamp>,
    patterns: BTreeMap<String, Vec<PathBuf>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum Stamp {
    Absent,
    /// With no time, since editors change that whenever they save a file in it.
    Folder,
    File {
        inode: u64,
        bytes: u64,
        modified: SystemTime,
    },
}

impl PartialEq for Inputs {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Inputs {}

impl Inputs {
    pub(crate) fn are_current(&self) -> bool {
        let seen = self.seen();
        seen.variables
            .iter()
            .all(|(name, value)| variable(name) == *value)
            && seen.paths.iter().all(|(path, it)| stamp(path) == *it)
            && seen
                .patterns
                .iter()
                .all(|(pattern, found)| matches(pattern) == *found)
    }

    pub(crate) fn variable(&self, name: &str) -> Option<String> {
        self.seen()
            .variables
            .entry(name.into())
            .or_insert_with(|| variable(name))
            .clone()
    }

    /// The folder that a variable names, or else its usual place in the home folder.
    pub(crate) fn folder(&self, name: &str, usual: &str) -> PathBuf {
        self.variable(name)
            .map_or_else(|| self.home().join(usual), PathBuf::from)
    }

    pub(crate) fn home(&self) -> PathBuf {
        self.variable("HOME")
            .unwrap_or("/nonexistent".into())
            .into()
    }

    /// PATH without its relative folders, which could lead into a repository.
    pub(crate) fn search_path(&self) -> Vec<PathBuf> {
        let path = self.variable("PATH").unwrap_or_default();
        env::split_paths(&path)
            .filter(|it| it.is_absolute())
            .collect()
    }

    pub(crate) fn watch(&self, path: &Path) {
        self.stamp(path);
    }

    pub(crate) fn is_folder(&self, path: &Path) -> bool {
        self.stamp(path) == Stamp::Folder
    }

    pub(crate) fn is_file(&self, path: &Path) -> bool {
        self.modified(path).is_some()
    }

    pub(crate) fn modified(&self, path: &Path) -> Option<SystemTime> {
        match self.stamp(path) {
            Stamp::File { modified, .. } => Some(modified),
            _ => None,
        }
    }

    pub(crate) fn read(&self, path: &Path) -> Option<String> {
        self.is_file(path).then(|| text_of(path))?
    }

    /// What matches a pattern, which may be absolute or relative to `folder`.
    pub(crate) fn glob(&self, folder: &Path, pattern: &str) -> Vec<PathBuf> {
        let folder = glob::Pattern::escape(&folder.to_string_lossy());
        let pattern = Path::new(&folder).join(pattern).display().to_string();
        self.seen()
            .patterns
            .entry(pattern)
            .or_insert_with_key(|it| matches(it))
            .clone()
    }

    fn stamp(&self, path: &Path) -> Stamp {
        *self
            .seen()
            .paths
            .entry(path.into())
            .or_insert_with(|| stamp(path))
    }

    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.0.lock().expect("nothing panics while holding it")
    }
}

/// Old package descriptions are often in Latin-1.
pub(crate) fn text_of(path: &Path) -> Option<String> {
    let bytes = path.is_file().then(|| fs::read(path).ok())??;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|it| !it.is_empty())
}

fn stamp(path: &Path) -> Stamp {
    match fs::metadata(path) {
        Ok(it) if it.is_dir() => Stamp::Folder,
        Ok(it) if it.is_file() => Stamp::File {
            inode: it.ino(),
            bytes: it.len(),
            modified: it.modified().unwrap_or(SystemTime::UNIX_EPOCH),
        },
        _ => Stamp::Absent,
    }
}

fn matches(pattern: &str) -> Vec<PathBuf> {
    // As in cabal, `*.cabal` must not match the folder `.cabal`, nor an editor's `.#a.cabal`.
    let options = glob::MatchOptions {
        require_literal_leading_dot: true,
        ..glob::MatchOptions::new()
    };
    glob::glob_with(pattern, options)
        .into_iter()
        .flatten()
        .flatten()
        .collect()
}
