//! Finds the compiler and the installed packages of a project. It builds and downloads nothing.

mod cabal;
mod cabal_home;
mod cabal_project;
mod cache;
mod choices;
mod compiler;
mod database;
mod dry_run;
mod hie;
mod inputs;
mod installed;
mod local;
mod plan;
mod root;
mod stack;
mod stack_project;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use samewise_ghc::{Cancel, Environment, Error};
use samewise_package::Platform;
use serde::{Deserialize, Serialize};

pub use crate::choices::ProjectFile;
use crate::hie::Hie;
pub use crate::inputs::Inputs;
use crate::installed::Installed;
use crate::root::{Project, Tool};

/// What holds for every revision of a project, because it is on this machine and not in git.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    pub environment: Environment,
    pub platform: Platform,
    /// Where this came from, for the user: `cabal's plan`, `the .cabal file alone`.
    pub source: String,
    /// The id of the installed unit to use for each `package` or `package:library`.
    pub units: BTreeMap<String, String>,
    /// Packages that the build tool takes from elsewhere, even if the repository has a namesake.
    pub foreign: BTreeSet<String>,
    /// The cabal flags that were chosen, by package. One left at its default is not listed.
    pub flags: BTreeMap<String, BTreeMap<String, bool>>,
    /// The project's own `ghc-options`, by package. Those under `*` are for every package.
    pub ghc_flags: BTreeMap<String, Vec<String>>,
    pub project_file: Option<ProjectFile>,
    /// What `hie.yaml` says, by absolute folder or file. The longest prefix wins.
    pub cradles: Vec<(PathBuf, Cradle)>,
    /// What the user can run to get missing dependencies.
    pub install_command: String,
    /// What went wrong on the way here. Checks still run.
    pub problems: Vec<Problem>,
    /// What all this was worked out from.
    pub inputs: Inputs,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cradle {
    /// GHC's arguments, with paths relative to `folder`.
    Direct {
        folder: PathBuf,
        arguments: Vec<String>,
    },
    /// A component's name, without its package or kind.
    Component(String),
    /// The files are not to be loaded.
    None,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    /// One sentence: what failed, and what was done instead.
    pub summary: String,
    /// The command line that failed, if one did.
    pub command: Option<String>,
    pub output: String,
}

impl Problem {
    fn new(summary: String) -> Self {
        Self {
            summary,
            command: None,
            output: String::new(),
        }
    }

    fn unreadable(file: &Path, cause: impl ToString) -> Self {
        Self {
            output: cause.to_string(),
            ..Self::new(format!(
                "{} could not be read, so its settings are not used.",
                file.display()
            ))
        }
    }
}

impl Setup {
    /// The `ghc` on PATH, with its global packages. It leaves `units` empty.
    pub fn plain() -> Result<Self, Error> {
        let inputs = Inputs::default();
        let setup = compiler::bare_setup(None, &[], &inputs)?;
        Ok(Self { inputs, ..setup })
    }

    /// The folder of the project that holds a file, if one does, looking no higher than `top`.
    pub fn root_of(file: &Path, top: &Path) -> Option<PathBuf> {
        root::root_of(file, top)
    }

    /// For the project in `root`. The answer is kept in the folder `cache`.
    pub fn discover(root: &Path, cache: &Path, cancel: &Cancel) -> Result<Self, Error> {
        let root = local::normal(&std::path::absolute(root)?);
        let file = cache::file(&root, cache);
        if let Some(setup) = cache::load(&file).filter(Self::is_current) {
            return Ok(setup);
        }
        let setup = Self::work_out(&root, cancel)?;
        // Without a cache, the next start is only slower.
        let _ = cache::save(&file, &setup);
        Ok(setup)
    }

    /// Whether nothing that this was worked out from has changed. It starts no process.
    pub fn is_current(&self) -> bool {
        self.inputs.are_current()
    }

    fn work_out(root: &Path, cancel: &Cancel) -> Result<Self, Error> {
        let inputs = Inputs::default();
        // Another build of samewise may come to another answer.
        inputs.watch(&std::env::current_exe().unwrap_or_default());
        let hie = root::upwards(root)
            .find_map(|it| Hie::read(it, &inputs))
            .unwrap_or_default();
        let project = Project::at(root, &hie, &inputs);
        let (mut setup, mut installed) = match project.as_ref().map(|it| (it.tool, it)) {
            Some((Tool::Cabal, project)) => cabal::discover(project, &inputs, cancel)?,
            Some((Tool::Stack, project)) => stack::discover(project, &inputs)?,
            None => {
                let mut setup = compiler::bare_setup(None, &[], &inputs)?;
                if !hie.cradles.is_empty() {
                    setup.source = "hie.yaml".into();
                }
                let installed = Installed::global(&setup.environment.toolchain, &inputs);
                (setup, installed)
            }
        };
        for database in hie.databases() {
            installed.add_named(&database, root, &inputs, &mut setup.problems);
        }
        installed.describe(&mut setup);
        setup.problems.extend(hie.problems);
        setup.cradles = hie.cradles;
        Ok(Self { inputs, ..setup })
    }
}
