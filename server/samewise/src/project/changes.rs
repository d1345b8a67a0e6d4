//! Which modules differ from a commit: themselves, or in what they import or are compiled with.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::bail;
use samewise_check::{Cancel, Version, Workplace};
use samewise_source::{File, Files, Layout, Tree, is_haskell, is_manifest};

use super::config::Config;
use super::disk::Disk;
use super::git::Repository;
use super::moves::{self, Moves};
use super::revision::Revision;
use super::workplaces::Workplaces;
use super::{files, renames, unread};

pub struct Query<'a> {
    pub base: &'a str,
    /// The new version is the index, and not the work tree.
    pub staged: bool,
    /// As the user gave them. With none, the whole repository is searched.
    pub paths: &'a [PathBuf],
    pub config: &'a Config,
}

#[derive(Default)]
pub struct Changes {
    /// Sorted by path.
    pub files: Vec<ChangedFile>,
    /// The projects that were looked into, by their folders from the repository's root.
    pub projects: Vec<(PathBuf, Arc<Workplace>)>,
    /// What changed and holds Haskell that cannot be read, each with the reason.
    pub unread: Vec<(PathBuf, &'static str)>,
}

/// The side on which the file does not exist has an empty text.
pub struct ChangedFile {
    pub file: Arc<File>,
    pub old: Version,
    pub new: Version,
    pub workplace: Arc<Workplace>,
    pub moves: Moves,
}

struct Pair {
    old: Arc<File>,
    new: Arc<File>,
}

pub struct Side<'a> {
    pub files: &'a mut dyn Files,
    pub paths: BTreeSet<PathBuf>,
}

impl Changes {
    pub fn find(
        repository: &Repository,
        query: &Query,
        workplaces: &mut Workplaces,
        cancel: &Cancel,
    ) -> anyhow::Result<Self> {
        let commit = repository.commit(query.base)?;
        let mut committed = Revision::of_commit(repository, commit.as_deref())?;
        let mut old = Side {
            paths: committed.paths().cloned().collect(),
            files: &mut committed,
        };
        let scopes = query
            .paths
            .iter()
            .map(|path| scope(repository, path, &old.paths));
        let scopes = scopes.collect::<anyhow::Result<Vec<_>>>()?;
        let is_in_scope = |path: &Path| {
            !query.config.ignores(path)
                && (scopes.is_empty() || scopes.iter().any(|it| path.starts_with(it)))
        };
        let is_wanted = |path: &Path| is_haskell(path) && is_in_scope(path);
        let touched = match (&commit, query.staged) {
            (Some(commit), false) => Some(repository.changed_files(commit)?),
            _ => None,
        };
        let mut unread = commit
            .as_ref()
            .map_or(Ok(vec![]), |it| unread::find(repository, it, query.staged))?;
        unread.retain(|it| is_in_scope(&it.0));
        let nothing = Self {
            unread,
            ..Self::default()
        };
        if touched.as_ref().is_some_and(BTreeSet::is_empty) {
            return Ok(nothing);
        }
        let (mut index, mut disk) = (None, Disk::new(Some(&repository.root)));
        let mut new = match query.staged {
            true => {
                let index = index.insert(Revision::of_index(repository)?);
                Side {
                    paths: index.paths().cloned().collect(),
                    files: index,
                }
            }
            false => Side {
                paths: repository.files()?,
                files: &mut disk,
            },
        };
        let mut pairs = pairs(&mut old, &mut new);
        // With nothing that Haskell could read changed, not even GHC is needed.
        if touched.is_some_and(|it| !it.iter().any(|path| is_read_by_ghc(path)))
            && !pairs.iter().any(Pair::is_edited)
            && !new.may_read_other_files()
        {
            return disk.failure.map_or(Ok(nothing), Err);
        }
        let is_asked = |it: &Pair| is_wanted(&it.old.path) || is_wanted(&it.new.path);
        let asked = pairs.iter().filter(|it| is_asked(it));
        let asked = BTreeSet::from_iter(asked.map(|it| it.new.path.clone()));
        // A function may have moved here from another file of its project.
        let edited = pairs.iter().filter(|it| is_asked(it) && it.is_edited());
        let roots = BTreeSet::from_iter(edited.map(|it| workplaces.root_of(&it.new.path)));
        pairs.retain(|it| {
            is_asked(it)
                || (it.is_edited()
                    && !query.config.ignores(&it.new.path)
                    && roots.contains(&workplaces.root_of(&it.new.path)))
        });
        let mut changes = Self::among(
            pairs,
            [&mut old, &mut new],
            &repository.root,
            workplaces,
            cancel,
        )?;
        moves::find(&mut changes.files, &asked);
        changes.files.retain(|it| asked.contains(&it.file.path));
        changes.unread = nothing.unread;
        let failure = committed.failure.take().or(disk.failure);
        failure
            .or(index.as_mut().and_then(|it| it.failure.take()))
            .map_or(Ok(changes), Err)
    }

    /// The modules of the new side that differ from the old.
    pub fn paths_between(
        old: Side,
        new: Side,
        top: &Path,
        workplaces: &mut Workplaces,
        cancel: &Cancel,
    ) -> anyhow::Result<Vec<PathBuf>> {
        // Borrowed again, so that both sides have one lifetime.
        let mut old = Side {
            files: old.files,
            paths: old.paths,
        };
        let mut new = Side {
            files: new.files,
            paths: new.paths,
        };
        let pairs = pairs(&mut old, &mut new);
        let changes = Self::among(pairs, [&mut old, &mut new], top, workplaces, cancel)?;
        Ok(changes
            .files
            .iter()
            .map(|it| it.file.path.clone())
            .collect())
    }

    pub fn most_modules(&self) -> usize {
        self.files
            .iter()
            .map(|it| it.new.nodes.len())
            .max()
            .unwrap_or(0)
    }

    fn among(
        pairs: Vec<Pair>,
        mut sides: [&mut Side; 2],
        top: &Path,
        workplaces: &mut Workplaces,
        cancel: &Cancel,
    ) -> anyhow::Result<Self> {
        let mut by_root = BTreeMap::<_, Vec<_>>::new();
        for pair in pairs {
            by_root
                .entry(workplaces.root_of(&pair.new.path))
                .or_default()
                .push(pair);
        }
        let mut projects = Vec::from_iter(by_root);
        projects.sort_by_key(|(root, pairs)| (!pairs.iter().any(Pair::is_edited), root.is_none()));
        let mut changes = Self::default();
        for (root, pairs) in projects {
            // Planning takes a second, so another project's plan says whether this one is affected.
            if let (Some((_, other)), false) =
                (changes.projects.first(), pairs.iter().any(Pair::is_edited))
                && root.is_some()
                && differing(&pairs, &mut sides, other, top).is_empty()
            {
                continue;
            }
            let workplace = workplaces.at(&root, cancel)?;
            let found = differing(&pairs, &mut sides, &workplace, top);
            if let Some(folder) = root.as_ref().and_then(|it| it.strip_prefix(top).ok()) {
                changes.projects.push((folder.into(), workplace));
            }
            changes.files.extend(found);
        }
        changes.projects.retain(|(_, it)| {
            changes
                .files
                .iter()
                .any(|file| Arc::ptr_eq(&file.workplace, it))
        });
        changes.files.sort_by(|a, b| a.file.path.cmp(&b.file.path));
        Ok(changes)
    }
}

pub fn is_read_by_ghc(path: &Path) -> bool {
    let is_project = ["cabal.project", "stack.yaml"]
        .iter()
        .any(|it| path.ends_with(it));
    is_haskell(path)
        || is_manifest(path)
        || is_project
        || path.to_string_lossy().ends_with("hs-boot")
}

impl Side<'_> {
    fn may_read_other_files(&mut self) -> bool {
        self.paths
            .iter()
            .filter(|it| is_read_by_ghc(it))
            .any(|path| {
                self.files.read(path).is_none_or(|file| {
                    let text = file.text();
                    ["include", "TemplateHaskell", "QuasiQuotes"]
                        .iter()
                        .any(|it| text.contains(it))
                })
            })
    }
}

impl Pair {
    fn is_edited(&self) -> bool {
        let lines = |file: &File| file.text().replace("\r\n", "\n");
        self.old.path != self.new.path
            || (self.old.bytes != self.new.bytes && lines(&self.old) != lines(&self.new))
    }
}

fn differing(
    pairs: &[Pair],
    sides: &mut [&mut Side; 2],
    workplace: &Arc<Workplace>,
    top: &Path,
) -> Vec<ChangedFile> {
    let layouts = sides.each_mut().map(|side| {
        let manifests = Vec::from_iter(side.paths.iter().filter(|it| is_manifest(it)).cloned());
        Layout::read(&manifests, side.files, &workplace.setup, top)
    });
    let [mut old_tree, mut new_tree] = layouts.each_ref().map(Tree::new);
    let is_wanted = |it: &&Pair| {
        !layouts[1].is_excluded(&it.new.path) && (it.is_edited() || layouts[1].is_built(&it.new))
    };
    // A package may have taken the module from another source folder.
    let is_dropped = |it: &&Pair| layouts[0].is_built(&it.old) && !layouts[1].is_built(&it.new);
    let dropped = Vec::from_iter(pairs.iter().filter(is_dropped).map(|it| &it.old));
    let origin = |pair: &Pair| {
        let mut namesakes = dropped.iter().filter(|it| it.module() == pair.new.module());
        let is_adopted = !layouts[0].is_built(&pair.old) && layouts[1].is_built(&pair.new);
        namesakes
            .next()
            .filter(|_| is_adopted)
            .map_or(&pair.old, |it| it)
            .clone()
    };
    let versions = pairs.iter().filter(is_wanted).map(|pair| ChangedFile {
        file: pair.new.clone(),
        old: old_tree.version(&origin(pair), sides[0].files),
        new: new_tree.version(&pair.new, sides[1].files),
        workplace: workplace.clone(),
        moves: Moves::default(),
    });
    versions.filter(|it| it.old != it.new).collect()
}

/// Every Haskell file of either side, with a moved file's two places joined.
fn pairs(old: &mut Side, new: &mut Side) -> Vec<Pair> {
    let (mut pairs, mut deleted, mut added) = (vec![], vec![], vec![]);
    for path in old.paths.union(&new.paths).filter(|it| is_haskell(it)) {
        let before = old.paths.contains(path).then(|| old.files.read(path));
        // A file that was only untracked, and is now ignored, has not been deleted.
        match (before.flatten(), new.files.read(path)) {
            (Some(old), Some(new)) => pairs.push(Pair { old, new }),
            (Some(old), None) => deleted.push(old),
            (None, Some(new)) => added.push(new),
            (None, None) => {}
        }
    }
    let texts = [&deleted, &added].map(|files| Vec::from_iter(files.iter().map(|it| it.text())));
    let [gone, come] = texts
        .each_ref()
        .map(|texts| Vec::from_iter(texts.iter().map(|it| &**it)));
    let origins = renames::pair(&gone, &come);
    let absent = |file: &File| File::new(&file.path, "");
    pairs.extend(added.iter().enumerate().map(|(at, new)| {
        Pair {
            old: origins
                .get(&at)
                .map_or_else(|| absent(new), |&it| deleted[it].clone()),
            new: new.clone(),
        }
    }));
    let gone = deleted
        .iter()
        .enumerate()
        .filter(|(at, _)| origins.values().all(|it| it != at));
    pairs.extend(gone.map(|(_, old)| Pair {
        old: old.clone(),
        new: absent(old),
    }));
    pairs
}

/// A path from the command line, made relative to the root.
fn scope(
    repository: &Repository,
    given: &Path,
    committed: &BTreeSet<PathBuf>,
) -> anyhow::Result<PathBuf> {
    let absolute = files::resolve(&std::path::absolute(given)?);
    let (shown, root) = (given.display(), &repository.root);
    let Ok(path) = absolute.strip_prefix(root) else {
        bail!("{shown} is outside the repository at {}", root.display());
    };
    if !absolute.exists() && !committed.iter().any(|deleted| deleted.starts_with(path)) {
        bail!("{shown}: no such file or folder");
    }
    // Skipping a file that was asked for by name would read as a pass.
    if absolute.is_file() && !is_haskell(path) {
        bail!("{shown} is not a .hs or .lhs file");
    }
    if absolute.is_file() && !repository.lists(path)? {
        bail!("{shown} has no old version: git ignores it, or it is in a submodule");
    }
    Ok(path.to_owned())
}
