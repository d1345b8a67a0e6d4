//! Reading source files, and keeping those reads inside a repository.

use std::os::unix::fs::MetadataExt;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

pub fn is_haskell(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension == "hs" || extension == "lhs")
}

/// GHC tolerates stray bytes in comments, so they must not stop a check.
pub fn decode(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

pub fn read(path: &Path) -> io::Result<String> {
    fs::read(path).map(|bytes| decode(&bytes))
}

/// For paths that nobody named: reading a pipe that happens to lie there would never end.
pub fn read_regular(path: &Path) -> Option<String> {
    path.is_file().then(|| read(path).ok()).flatten()
}

/// Where the regular file at `path` really is, if that is under the canonical folder `root`.
pub fn locate_inside(root: &Path, path: &Path) -> Option<PathBuf> {
    let real = root.join(path).canonicalize().ok()?;
    (real.starts_with(root) && real.is_file()).then_some(real)
}

pub fn read_inside(root: &Path, path: &Path) -> Option<String> {
    read(&locate_inside(root, path)?).ok()
}

/// The path without `.` and `..`, unless it climbs above its start.
pub fn normalise(path: &Path) -> Option<PathBuf> {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => normal.pop().then_some(())?,
            _ => normal.push(component),
        }
    }
    Some(normal)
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
        let file = fs::metadata(path).ok()?;
        let changed = (file.ctime(), file.ctime_nsec());
        Some(Self {
            inode: file.ino(),
            size: file.size(),
            changed,
        })
    }
}
