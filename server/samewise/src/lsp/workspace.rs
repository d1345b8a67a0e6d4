//! The workspace's repositories, files and functions. Finding them runs git and reads files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::bail;
use samewise_source::is_haskell;
use samewise_syntax::{Module, clean, header};
use serde::Serialize;

use super::documents::{Buffers, Documents};
use super::folder::NOW;
use crate::commands::reported_name;
use crate::project::files;
use crate::project::git::Repository;

const MOST_NAMESAKES_SHOWN: usize = 5;

pub struct Workspace {
    roots: Vec<PathBuf>,
    pub buffers: Buffers,
}

#[derive(Serialize)]
pub struct Function {
    pub name: String,
    /// With its module, or with its file where that would not tell it from another.
    pub qualified: String,
    pub path: PathBuf,
}

#[derive(Serialize)]
pub struct Choice {
    pub baseline: String,
    pub label: String,
    detail: String,
}

impl Workspace {
    pub fn of(documents: &Documents) -> Self {
        Self {
            roots: documents.roots.clone(),
            buffers: documents.buffers(),
        }
    }

    /// Its folders and its open files.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.roots
            .iter()
            .chain(self.buffers.keys())
            .cloned()
            .collect()
    }

    pub fn repositories(&self) -> Vec<Repository> {
        let folders = self
            .roots
            .iter()
            .map(|it| &**it)
            .chain(self.buffers.keys().filter_map(|it| it.parent()));
        let found = BTreeSet::from_iter(folders)
            .into_iter()
            .filter_map(|it| Repository::around(it).ok());
        BTreeMap::from_iter(found.map(|it| (it.root.clone(), it)))
            .into_values()
            .collect()
    }

    /// Each Haskell file with its text, which is its buffer's if it is open.
    pub fn sources(&self) -> impl Iterator<Item = (PathBuf, String)> {
        let mut paths = BTreeSet::from_iter(self.buffers.keys().cloned());
        for repository in self.repositories() {
            let listed = repository
                .files()
                .into_iter()
                .flatten()
                .filter(|it| is_haskell(it));
            paths.extend(
                listed
                    .map(|it| repository.root.join(it))
                    .filter(|it| !it.is_symlink()),
            );
        }
        paths.into_iter().filter_map(|path| {
            let text = self
                .buffers
                .get(&path)
                .map(|it| it.to_string())
                .or_else(|| files::read(&path).ok())?;
            Some((path, text))
        })
    }

    /// The top-level functions of the files whose text has `mention` in it.
    pub fn functions(&self, mention: &str) -> Vec<Function> {
        let mut functions = vec![];
        for (path, text) in self.sources().filter(|it| it.1.contains(mention)) {
            let text = clean(&path, &text);
            let module = header(&text).name.unwrap_or_else(|| "Main".into());
            functions.extend(
                BTreeSet::from_iter(Module::parse(&text).functions())
                    .into_iter()
                    .map(|name| Function {
                        name: name.into(),
                        qualified: format!("{module}.{name}"),
                        path: path.clone(),
                    }),
            );
        }
        let mut counts = BTreeMap::<String, usize>::new();
        functions
            .iter()
            .for_each(|it| *counts.entry(it.qualified.clone()).or_default() += 1);
        for function in functions.iter_mut().filter(|it| counts[&it.qualified] > 1) {
            function.qualified = format!("{}:{}", function.path.display(), function.name);
        }
        functions
    }

    /// By its bare name, or as [`Function::qualified`] has it.
    pub fn find(&self, given: &str) -> anyhow::Result<Function> {
        let wanted = reported_name(given);
        let last_word = wanted.rsplit(['.', ':']).next().unwrap_or_default();
        let mut found = self.functions(last_word);
        found.retain(|it| it.name == wanted || it.qualified == wanted);
        if found.len() > 1 {
            let names = Vec::from_iter(
                found
                    .iter()
                    .take(MOST_NAMESAKES_SHOWN)
                    .map(|it| &*it.qualified),
            );
            bail!(
                "several functions are called `{wanted}`. Say which: {}.",
                names.join(", ")
            );
        }
        match found.pop() {
            Some(function) => Ok(function),
            None => bail!("the workspace has no top-level function called `{wanted}`."),
        }
    }
}

/// The baselines worth offering for the repository around a file or folder, likeliest first.
pub fn baselines(path: Option<&Path>) -> Vec<Choice> {
    let choice = |baseline: &str, label: &str, detail: &str| Choice {
        baseline: baseline.into(),
        label: label.into(),
        detail: detail.into(),
    };
    let now = choice(NOW, "From now", "the files as they are, until HEAD moves");
    let folder = path.and_then(|it| it.ancestors().find(|it| it.is_dir()));
    let Some(repository) = folder.and_then(|it| Repository::around(it).ok()) else {
        return vec![now];
    };
    let mut choices = vec![choice("HEAD", "HEAD", "the last commit"), now];
    let mut branches = repository.branches().unwrap_or_default();
    branches.sort_by_key(|it| !["main", "master"].contains(&&*it.0));
    choices.extend(branches.iter().map(|(name, subject)| {
        choice(
            &format!("{name}..."),
            &format!("Merge base with {name}"),
            subject,
        )
    }));
    choices.extend(
        repository
            .commits()
            .into_iter()
            .flatten()
            .map(|(id, subject)| choice(&id, &id, &subject)),
    );
    choices
}
