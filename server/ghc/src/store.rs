//! Compiled modules on disk. The worker may read them, and only samewise writes them.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use blake3::Hasher;

use crate::Error;

/// What the worker writes.
const WORKER_FILES: [&str; 2] = ["interface", "code"];
const CORE_FILE: &str = "core";
const MOST_BYTES: u64 = 2 << 30;
const DAY: Duration = Duration::from_secs(86_400);
const MOST_IDLE_DAYS: u32 = 30;

#[derive(Clone)]
pub(crate) struct Store(PathBuf);

/// The right to compile one module.
pub(crate) struct Claim {
    path: PathBuf,
    _lock: File,
}

impl Drop for Claim {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

impl Store {
    /// `None` if it cannot be written to, which only makes checks slower.
    pub fn open(cache: &Path) -> Option<Self> {
        let folder = cache.join("modules");
        fs::create_dir_all(&folder).ok()?;
        prune(&folder);
        Some(Self(folder))
    }

    pub fn folder(&self) -> &Path {
        &self.0
    }

    /// The worker's reply, and the folder with its files. GHC would trust a damaged one.
    pub fn find(&self, key: &str) -> Option<(Vec<u8>, PathBuf)> {
        let folder = self.0.join(key);
        let mut core = fs::read(folder.join(CORE_FILE)).ok()?;
        let stated = core.split_off(core.len().saturating_sub(blake3::OUT_LEN));
        if checksum(&core, &folder).ok()?.as_bytes()[..] != stated {
            return None;
        }
        touch(&folder);
        Some((core, folder))
    }

    /// `None` if the module cannot be stored.
    pub fn claim(&self, key: &str) -> Result<Option<Claim>, Error> {
        let path = self.0.join(format!("{key}.lock"));
        let Ok(lock) = File::create(&path) else {
            return Ok(None);
        };
        match lock.try_lock() {
            Err(fs::TryLockError::WouldBlock) => Err(Error::Busy),
            _ => Ok(Some(Claim { path, _lock: lock })),
        }
    }

    pub fn put(&self, key: &str, reply: &[u8], written: &Path) -> io::Result<PathBuf> {
        let (staging, folder) = (tempfile::tempdir_in(&self.0)?, self.0.join(key));
        for name in WORKER_FILES {
            fs::copy(written.join(name), staging.path().join(name))?;
        }
        let sum = checksum(reply, staging.path())?;
        fs::write(
            staging.path().join(CORE_FILE),
            [reply, sum.as_bytes()].concat(),
        )?;
        // A sound one stays, as another GHC may have read half of it.
        if self.find(key).is_none() {
            let _ = fs::remove_dir_all(&folder);
            fs::rename(staging.path(), &folder)
                .or_else(|error| self.find(key).map(drop).ok_or(error))?;
        }
        Ok(folder)
    }
}

/// `None` if the file is missing or damaged.
pub fn read_checked(path: &Path) -> Option<Vec<u8>> {
    let mut bytes = fs::read(path).ok()?;
    let stated = bytes.split_off(bytes.len().saturating_sub(blake3::OUT_LEN));
    touch(path);
    (blake3::hash(&bytes).as_bytes()[..] == stated).then_some(bytes)
}

/// Failing is silent: without the file, a later check is only slower.
pub fn write_checked(path: &Path, bytes: &[u8]) {
    let write = || -> io::Result<File> {
        let file = tempfile::NamedTempFile::new_in(path.parent().ok_or(io::ErrorKind::NotFound)?)?;
        fs::write(&file, [bytes, blake3::hash(bytes).as_bytes()].concat())?;
        Ok(file.persist(path)?)
    };
    let _ = write();
}

fn checksum(core: &[u8], folder: &Path) -> io::Result<blake3::Hash> {
    let mut hasher = Hasher::new();
    for name in WORKER_FILES {
        hasher.update_reader(File::open(folder.join(name))?)?;
    }
    Ok(hasher.update(core).finalize())
}

fn touch(path: &Path) {
    let _ = File::open(path).and_then(|it| it.set_modified(SystemTime::now()));
}

/// Once a day, removes a cache folder's entries that are long unused, or least recently used and
/// past its size. Today's are left, as a running samewise may rely on them.
pub fn prune(folder: &Path) {
    let age = |path: &Path| fs::metadata(path).ok()?.modified().ok()?.elapsed().ok();
    let marker = folder.join("pruned");
    if age(&marker).is_some_and(|it| it < DAY) || fs::write(marker, "").is_err() {
        return;
    }
    let inside = |path: &Path| {
        fs::read_dir(path)
            .into_iter()
            .flatten()
            .flatten()
            .map(|it| it.path())
    };
    let mut entries = Vec::from_iter(inside(folder).filter_map(|it| Some((age(&it)?, it))));
    entries.sort();
    let mut bytes = 0;
    for (age, entry) in entries {
        let files = inside(&entry).chain([entry.clone()]);
        bytes += files
            .filter_map(|it| Some(fs::metadata(it).ok()?.len()))
            .sum::<u64>();
        if age > DAY * MOST_IDLE_DAYS || (age > DAY && bytes > MOST_BYTES) {
            let _ = fs::remove_dir_all(&entry).or_else(|_| fs::remove_file(&entry));
        }
    }
}
