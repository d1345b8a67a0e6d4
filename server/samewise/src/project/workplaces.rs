//! The projects under one folder, each with its compiler, packages and cache.

use std::collections::HashMap;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use samewise_check::{Cancel, Error, Workplace, cache_folder};
use samewise_setup::Setup;
use tempfile::TempDir;

pub struct Workplaces {
    top: PathBuf,
    cache: Option<PathBuf>,
    /// By root folder. Files in no project share one.
    known: HashMap<Option<PathBuf>, Arc<Workplace>>,
    _passing: Option<TempDir>,
}

impl Workplaces {
    /// Each repository has a cache of its own, since its code can read what is in it.
    pub fn cached(top: &Path) -> Self {
        let name = &blake3::hash(top.as_os_str().as_bytes()).to_hex()[..16];
        let cache = cache_folder().ok().map(|it| it.join("projects").join(name));
        Self {
            top: top.into(),
            cache,
            known: HashMap::new(),
            _passing: None,
        }
    }

    /// With a cache that starts empty, and goes when this does.
    pub fn passing(top: &Path) -> Self {
        let folder = tempfile::Builder::new().prefix("samewise-").tempdir().ok();
        Self {
            top: top.into(),
            cache: folder.as_ref().map(|it| it.path().into()),
            known: HashMap::new(),
            _passing: folder,
        }
    }

    /// The folder of the project that holds the file at this path from the top.
    pub fn root_of(&self, path: &Path) -> Option<PathBuf> {
        Setup::root_of(&self.top.join(path), &self.top)
    }

    pub fn at(&mut self, root: &Option<PathBuf>, cancel: &Cancel) -> Result<Arc<Workplace>, Error> {
        if let Some(known) = self.known.get(root).filter(|it| it.setup.is_current()) {
            return Ok(known.clone());
        }
        let setup = match (root, &self.cache) {
            (Some(root), Some(cache)) => Setup::discover(root, cache, cancel)?,
            _ => Setup::plain()?,
        };
        let workplace = Arc::new(Workplace {
            setup,
            cache: self.cache.clone(),
        });
        self.known.insert(root.clone(), workplace.clone());
        Ok(workplace)
    }
}
