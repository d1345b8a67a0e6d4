//! Which modules of the work tree differ from a commit, themselves or in what they import.

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use samewise_check::Version;

use super::git::Repository;
use super::revision::{Revision, Texts};
use super::{files, renames};

#[derive(Default)]
pub struct Changes {
    /// Sorted by path.
    pub files: Vec<ChangedFile>,
    old_siblings: Texts,
    new_siblings: Texts,
}

/// The side on which the file does not exist has an empty text.
pub struct ChangedFile {
    pub old: Source,
    pub new: Source,
}

#[derive(Clone)]
pub struct Source {
    pub path: PathBuf,
    pub text: String,
}

impl Source {
    fn absent(&self) -> Self {
        Self {
            path: self.path.clone(),
            text: String::new(),
        }
    }
}

impl Changes {
    /// `paths` are as the user gave them. With none, the whole repository is searched.
    pub fn find(repository: &Repository, base: &str, paths: &[PathBuf]) -> anyhow::Result<Self> {
        let commit = repository.commit(base)?;
        let changed = match &commit {
            Some(commit) => repository.changed_files(commit)?,
            None => repository.files()?,
        };
        let scopes: Vec<PathBuf> = paths
            .iter()
            .map(|path| scope(repository, path, &changed))
            .collect::<Result<_, _>>()?;
        if !changed.iter().any(|path| files::is_haskell(path)) {
            return Ok(Self::default());
        }
        let revision = commit
            .as_deref()
            .map(|commit| Revision::open(repository, commit));
        let mut search = Search {
            root: &repository.root,
            revision: revision.transpose()?,
            changed,
            new_siblings: Texts::new(),
            changed_through_link: BTreeSet::new(),
        };

        let in_scope =
            |path: &Path| scopes.is_empty() || scopes.iter().any(|s| path.starts_with(s));
        let mut candidates = search.edited_files()?;
        candidates.retain(|file| in_scope(&file.old.path) || in_scope(&file.new.path));
        for path in repository.files()? {
            if files::is_haskell(&path)
                && in_scope(&path)
                && !search.changed.contains(&path)
                && let Some(source) = search.on_disk(&path)?
            {
                candidates.push(ChangedFile {
                    old: source.clone(),
                    new: source,
                });
            }
        }

        let mut files = Vec::new();
        for file in candidates {
            if search.differs(&file)? {
                files.push(file);
            }
        }
        files.sort_by(|a, b| a.new.path.cmp(&b.new.path));
        let old_siblings = search
            .revision
            .map(Revision::into_siblings)
            .unwrap_or_default();
        Ok(Self {
            files,
            old_siblings,
            new_siblings: search.new_siblings,
        })
    }

    /// The old and the new version. Each holds all that the file imports, so they are made on
    /// demand: those of every file at once would take memory quadratic in the project's size.
    pub fn versions(&self, file: &ChangedFile) -> (Version, Version) {
        let gather = |source: &Source, siblings: &Texts| {
            let mut read = |path: &Path| siblings.get(&files::normalise(path)?)?.clone();
            Version::gather(&source.path, &source.text, &mut read)
        };
        (
            gather(&file.old, &self.old_siblings),
            gather(&file.new, &self.new_siblings),
        )
    }
}

/// A path from the command line, made relative to the root.
fn scope(
    repository: &Repository,
    given: &Path,
    changed: &BTreeSet<PathBuf>,
) -> anyhow::Result<PathBuf> {
    let absolute = files::resolve(&std::path::absolute(given)?);
    let (shown, root) = (given.display(), &repository.root);
    let Ok(path) = absolute.strip_prefix(root) else {
        bail!("{shown} is outside the repository at {}", root.display());
    };
    if !absolute.exists() && !changed.iter().any(|deleted| deleted.starts_with(path)) {
        bail!("{shown}: no such file or folder");
    }
    // Skipping a file that was asked for by name would read as a pass.
    if absolute.is_file() && !files::is_haskell(path) {
        bail!("{shown} is not a .hs or .lhs file");
    }
    if absolute.is_file() && !repository.lists(path)? {
        bail!("{shown} has no old version: git ignores it, or it is in a submodule");
    }
    Ok(path.to_owned())
}

struct Search<'a> {
    root: &'a Path,
    /// `None` before the first commit.
    revision: Option<Revision<'a>>,
    changed: BTreeSet<PathBuf>,
    new_siblings: Texts,
    changed_through_link: BTreeSet<PathBuf>,
}

impl Search<'_> {
    /// The Haskell files that git reports, with a moved file's two places joined.
    fn edited_files(&mut self) -> anyhow::Result<Vec<ChangedFile>> {
        let (mut edited, mut deleted, mut added) = (Vec::new(), Vec::new(), Vec::new());
        for path in self.changed.iter().filter(|path| files::is_haskell(path)) {
            let committed = self.revision.as_mut().map(|revision| revision.read(path));
            let old = committed.transpose()?.flatten();
            match (
                old.map(|text| Source {
                    path: path.clone(),
                    text,
                }),
                self.on_disk(path)?,
            ) {
                (Some(old), Some(new)) => edited.push(ChangedFile { old, new }),
                (Some(old), None) => deleted.push(old),
                (None, Some(new)) => added.push(new),
                (None, None) => {}
            }
        }

        fn texts(sources: &[Source]) -> Vec<&str> {
            sources.iter().map(|source| source.text.as_str()).collect()
        }
        let origins = renames::pair(&texts(&deleted), &texts(&added));
        let mut deleted: Vec<Option<Source>> = deleted.into_iter().map(Some).collect();
        for (index, new) in added.into_iter().enumerate() {
            let origin = origins
                .get(&index)
                .and_then(|&origin| deleted[origin].take());
            edited.push(ChangedFile {
                old: origin.unwrap_or_else(|| new.absent()),
                new,
            });
        }
        let gone = deleted.into_iter().flatten();
        edited.extend(gone.map(|old| ChangedFile {
            new: old.absent(),
            old,
        }));
        Ok(edited)
    }

    /// A file that cannot be read is an error: taken as deleted, it would fail nothing.
    fn on_disk(&self, path: &Path) -> anyhow::Result<Option<Source>> {
        let cannot_read = || format!("cannot read {}", path.display());
        let Some(real) = files::locate_inside(self.root, path) else {
            return match self.root.join(path).metadata() {
                Err(error) if error.kind() == ErrorKind::PermissionDenied => {
                    Err(error).with_context(cannot_read)
                }
                _ => Ok(None),
            };
        };
        let text = files::read(&real).with_context(cannot_read)?;
        Ok(Some(Source {
            path: path.to_owned(),
            text,
        }))
    }

    /// Also reads every sibling that [`Changes::versions`] will want for `file`.
    fn differs(&mut self, file: &ChangedFile) -> anyhow::Result<bool> {
        let mut touched = self.changed.contains(&file.new.path);
        let new = Version::gather(&file.new.path, &file.new.text, &mut |path| {
            let path = files::normalise(path)?;
            let text = self.new_sibling(&path);
            touched |= self.changed.contains(&path) || self.changed_through_link.contains(&path);
            text
        });
        match &mut self.revision {
            _ if !touched => Ok(false),
            Some(revision) => Ok(revision.gather(&file.old.path, &file.old.text)? != new),
            None => Ok(true),
        }
    }

    fn new_sibling(&mut self, path: &Path) -> Option<String> {
        let read = || {
            let real = files::locate_inside(self.root, path)?;
            if self.changed.contains(real.strip_prefix(self.root).ok()?) {
                self.changed_through_link.insert(path.to_owned());
            }
            files::read(&real).ok()
        };
        self.new_siblings
            .entry(path.to_owned())
            .or_insert_with(read)
            .clone()
    }
}
