//! Keeps a setup on disk between runs.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use crate::Setup;

pub(crate) fn file(root: &Path, cache: &Path) -> PathBuf {
    // An editor and a terminal often differ in PATH, and should not evict each other.
    let key = format!("{:?}", (root, env::current_exe().ok(), env::var_os("PATH")));
    cache.join(format!(
        "setup-{}.json",
        &blake3::hash(key.as_bytes()).to_hex()[..32]
    ))
}

pub(crate) fn load(file: &Path) -> Option<Setup> {
    serde_json::from_slice(&fs::read(file).ok()?).ok()
}

pub(crate) fn save(file: &Path, setup: &Setup) -> io::Result<()> {
    let folder = file.parent().expect("it is in the cache");
    fs::create_dir_all(folder)?;
    let draft = tempfile::NamedTempFile::new_in(folder)?;
    fs::write(&draft, serde_json::to_vec(setup)?)?;
    Ok(draft.persist(file).map(drop)?)
}
