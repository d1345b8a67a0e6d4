//! Hears of commits, branch switches and files that other programs change, with no polling.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::project::changes::is_read_by_ghc;
use crate::project::{accepted, config};

const NAMES: [&str; 5] = [
    "HEAD",
    "packed-refs",
    "tables.list",
    config::FILE_NAME,
    accepted::FILE_NAME,
];

pub struct Watcher {
    watcher: RecommendedWatcher,
    folders: HashSet<PathBuf>,
}

impl Watcher {
    /// Takes the work tree's own state folder and the one that it shares. `on_change` is called
    /// on another thread, until the watcher is dropped.
    pub fn start(
        top: &Path,
        [own, common]: [&Path; 2],
        on_change: impl Fn(&Path) + Send + 'static,
    ) -> notify::Result<Self> {
        let references = common.join("refs");
        let inside = references.clone();
        let matters = move |path: &&PathBuf| {
            NAMES.iter().any(|it| path.ends_with(it))
                || is_read_by_ghc(path)
                || (path.starts_with(&inside) && path.extension().is_none_or(|it| it != "lock"))
        };
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let changes = event.iter().filter(|it| !it.kind.is_access());
            changes
                .flat_map(|it| &it.paths)
                .filter(&matters)
                .for_each(|it| on_change(it));
        })?;
        watcher.watch(&references, RecursiveMode::Recursive)?;
        let mut watcher = Self {
            watcher,
            folders: HashSet::new(),
        };
        for folder in [
            top,
            own,
            common,
            &own.join("reftable"),
            &common.join("reftable"),
        ] {
            watcher.add(folder);
        }
        Ok(watcher)
    }

    /// The files in a folder, but not below it: a project's build folders can be huge.
    pub fn add(&mut self, folder: &Path) {
        if !self.folders.contains(folder)
            && self
                .watcher
                .watch(folder, RecursiveMode::NonRecursive)
                .is_ok()
        {
            self.folders.insert(folder.into());
        }
    }

    /// A branch switch can remove a folder and bring it back, which ends its watch.
    pub fn renew(&mut self) {
        std::mem::take(&mut self.folders)
            .iter()
            .for_each(|it| self.add(it));
    }
}
