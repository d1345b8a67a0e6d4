//! Reading source files, and keeping those reads inside a repository.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

use samewise_source::{is_manifest, normalise};

/// A folder that a splice names may be anything, such as a build folder.
pub const MOST_LISTED: usize = 20_000;

/// GHC tolerates stray bytes in comments, so they must not stop a check.
pub fn decode(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

pub fn read(path: &Path) -> io::Result<String> {
    fs::read(path).map(|bytes| decode(&bytes))
}

/// The package descriptions in the folders that hold a file, for where git cannot list them.
pub fn manifests_above(file: &Path) -> Vec<PathBuf> {
    let entries = file
        .ancestors()
        .skip(1)
        .flat_map(fs::read_dir)
        .flatten()
        .flatten();
    entries
        .map(|it| it.path())
        .filter(|it| is_manifest(it))
        .collect()
}

/// Resolves the links in an absolute path, whose last parts need not exist.
pub fn resolve(path: &Path) -> PathBuf {
    let resolved = path.ancestors().find_map(|existing| {
        let rest = path.strip_prefix(existing).ok()?;
        normalise(&existing.canonicalize().ok()?.join(rest))
    });
    resolved.unwrap_or_else(|| path.to_owned())
}

/// Changes whenever a file does, and costs one system call.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stamp {
    inode: u64,
    size: u64,
    changed: (i64, i64),
}

impl Stamp {
    pub fn of(path: &Path) -> Option<Self> {
        Self::read(path).ok()
    }

    pub fn read(path: &Path) -> io::Result<Self> {
        let file = fs::metadata(path)?;
        let changed = (file.ctime(), file.ctime_nsec());
        Ok(Self {
            inode: file.ino(),
            size: file.size(),
            changed,
        })
    }
}
