//! Hears of commits, branch switches and changed settings files, with no polling.

use std::path::Path;

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use crate::project::git::Repository;
use crate::project::{accepted, config};

const NAMES: [&str; 5] = [
    "HEAD",
    "packed-refs",
    "tables.list",
    config::FILE_NAME,
    accepted::FILE_NAME,
];

/// `on_change` is called on another thread, until the watcher is dropped.
pub fn watch(
    repository: &Repository,
    folders: [&Path; 2],
    on_change: impl Fn() + Send + 'static,
) -> notify::Result<RecommendedWatcher> {
    let references = folders[1].join("refs");
    let inside = references.clone();
    let matters = move |path: &Path| {
        NAMES.iter().any(|it| path.ends_with(it))
            || (path.starts_with(&inside) && path.extension().is_none_or(|it| it != "lock"))
    };
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        if event.is_ok_and(|it| {
            it.need_rescan() || (!it.kind.is_access() && it.paths.iter().any(|it| matters(it)))
        }) {
            on_change();
        }
    })?;
    let tables = folders.map(|it| it.join("reftable"));
    let flat = folders
        .into_iter()
        .chain([&*repository.root])
        .chain(tables.iter().map(|it| &**it));
    for folder in flat.filter(|it| it.is_dir()) {
        watcher.watch(folder, RecursiveMode::NonRecursive)?;
    }
    watcher.watch(&references, RecursiveMode::Recursive)?;
    Ok(watcher)
}
