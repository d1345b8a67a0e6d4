//! Finds which project a file is in, and which tool builds that project.

use std::path::{Path, PathBuf};

use crate::cabal_project::CabalProject;
use crate::hie::Hie;
use crate::stack_project::StackProject;
use crate::{Inputs, local};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tool {
    Cabal,
    Stack,
}

pub(crate) struct Project {
    pub tool: Tool,
    pub folder: PathBuf,
    /// A lone package's `cabal.project` does not exist.
    pub file: PathBuf,
}

pub(crate) fn root_of(file: &Path, top: &Path) -> Option<PathBuf> {
    let inputs = &Inputs::default();
    let mut package = None;
    // One that says nothing of use is still the place where its problem is reported.
    let mut troubled = None;
    for folder in file
        .ancestors()
        .skip(1)
        .take_while(|it| it.starts_with(top))
    {
        package = package.or_else(|| local::is_package(folder, inputs).then_some(folder));
        let hie = Hie::read(folder, inputs).unwrap_or_default();
        let named = hie.tool_for(file);
        let is_covered = hie.settles(file)
            || named.is_some() && package.is_none_or(|it| it == folder)
            || Project::candidates(folder, named, inputs)
                .any(|it| package.is_none_or(|package| it.lists(package, inputs)));
        if is_covered {
            return Some(folder.into());
        }
        troubled = troubled.or((!hie.problems.is_empty()).then_some(folder));
    }
    package.or(troubled).map(Path::to_owned)
}

/// The folder, and those above it in its git work tree.
pub(crate) fn upwards(folder: &Path) -> impl Iterator<Item = &Path> {
    let steps = folder.ancestors().position(|it| it.join(".git").exists());
    folder.ancestors().take(steps.unwrap_or(0) + 1)
}

/// Whether a path, once its links are followed, is in the same work tree as `folder`.
pub(crate) fn is_in_work_tree(path: &Path, folder: &Path) -> bool {
    let top = upwards(folder).last().and_then(|it| it.canonicalize().ok());
    top.is_some_and(|top| path.canonicalize().is_ok_and(|it| it.starts_with(top)))
}

impl Project {
    pub fn at(root: &Path, hie: &Hie, inputs: &Inputs) -> Option<Self> {
        let inside = hie.tools.iter().find(|it| it.0.starts_with(root));
        let named = hie.tool_for(inside.map_or(root, |it| &it.0));
        let lone = upwards(root)
            .find(|it| local::is_package(it, inputs))
            .map(|folder| Self {
                tool: Tool::Cabal,
                folder: folder.into(),
                file: folder.join("cabal.project"),
            });

        // `hie.yaml` can make a root of a folder that is only part of a project.
        let covers = |it: &Self| {
            it.folder == root
                || lone
                    .as_ref()
                    .is_none_or(|lone| it.lists(&lone.folder, inputs))
        };
        let mut found = upwards(root)
            .map(|it| Vec::from_iter(Self::candidates(it, named, inputs).filter(covers)))
            .find(|it| !it.is_empty())
            .unwrap_or_default();
        let is_named = |it: &Self| named.is_some_and(|named| named.0 == it.tool);
        if found.iter().all(|it| it.tool == Tool::Stack) {
            found.extend(lone.filter(|it| found.is_empty() || is_named(it) || it.is_built(inputs)));
        }
        found
            .into_iter()
            .max_by_key(|it| (is_named(it), it.is_built(inputs), it.tool == Tool::Cabal))
    }

    fn candidates(
        folder: &Path,
        named: Option<(Tool, Option<&Path>)>,
        inputs: &Inputs,
    ) -> impl Iterator<Item = Self> {
        let usual = [(Tool::Cabal, "cabal.project"), (Tool::Stack, "stack.yaml")];
        usual.into_iter().filter_map(move |(tool, name)| {
            let file = named.filter(|it| it.0 == tool).and_then(|it| it.1);
            let file = file.map_or(folder.join(name), Path::to_owned);
            let folder = file.parent()?.into();
            inputs.is_file(&file).then_some(Self { tool, folder, file })
        })
    }

    /// A broken file is taken to, so that its fault is reported.
    fn lists(&self, package: &Path, inputs: &Inputs) -> bool {
        let (folders, problem) = match self.tool {
            Tool::Cabal => {
                let project = CabalProject::read(self, None, inputs);
                (project.package_folders(inputs), project.problem)
            }
            Tool::Stack => {
                let project = StackProject::read(self, inputs);
                (
                    [
                        project.package_folders(),
                        project.dependency_folders(inputs),
                    ]
                    .concat(),
                    project.problem,
                )
            }
        };
        folders.iter().any(|it| it == package) || problem.is_some() && folders.is_empty()
    }

    fn is_built(&self, inputs: &Inputs) -> bool {
        inputs.is_folder(&match self.tool {
            Tool::Cabal => self.folder.join("dist-newstyle"),
            Tool::Stack => StackProject::read(self, inputs).work_folder(inputs),
        })
    }
}
