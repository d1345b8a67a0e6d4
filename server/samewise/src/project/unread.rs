//! Changes to Haskell that samewise cannot read. Passing over them would read as "no change".

use std::path::{Path, PathBuf};

use samewise_source::is_haskell;
use walkdir::WalkDir;

use super::files;
use super::git::Repository;

const GENERATORS_SOURCES: [&str; 5] = ["hsc", "chs", "x", "y", "ly"];

pub fn find(
    repository: &Repository,
    commit: &str,
    staged: bool,
) -> anyhow::Result<Vec<(PathBuf, &'static str)>> {
    let mut found = vec![];
    for path in repository.differing(commit, staged)? {
        let place = repository.root.join(&path);
        if place.is_dir()
            && WalkDir::new(&place)
                .into_iter()
                .flatten()
                .any(|it| is_haskell(it.path()))
        {
            found.push((path, "it is a submodule, whose changes are not looked into"));
        } else if generates_module(&place) && (staged || repository.is_edited(commit, &path)?) {
            found.push((
                path,
                "samewise does not run the program that makes a module of it",
            ));
        }
    }
    Ok(found)
}

/// A yacc grammar has the extension of a happy one, but no module header.
fn generates_module(path: &Path) -> bool {
    path.extension()
        .is_some_and(|it| GENERATORS_SOURCES.iter().any(|known| it == *known))
        && files::read(path).is_ok_and(|it| {
            it.lines().any(|it| {
                it.trim_start_matches(['{', '>', ' '])
                    .starts_with("module ")
            })
        })
}
