//! The flags and options that `cabal.project` or `stack.yaml` chooses, which a revision may change.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use samewise_package::{entries, settle_conditionals, yaml};
use serde::{Deserialize, Serialize};

use crate::Setup;
use crate::cabal_project::CabalProject;
use crate::stack_project::StackProject;

/// As it was when the [`Setup`] was made.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ProjectFile {
    pub(crate) path: PathBuf,
    pub(crate) text: String,
    /// The project's own packages.
    pub(crate) packages: BTreeSet<String>,
}

impl Setup {
    /// With the choices of the project file that `read` gives, in place of those on disk.
    pub fn as_of(&self, read: impl FnOnce(&Path) -> Option<String>) -> Cow<'_, Self> {
        let Some(file) = &self.project_file else {
            return Cow::Borrowed(self);
        };
        let Some(text) = read(&file.path).filter(|it| *it != file.text) else {
            return Cow::Borrowed(self);
        };
        let [dropped, added] = [&file.text, &text].map(|it| self.chosen_by(file, it));
        let mut setup = self.clone();
        for (package, flags) in dropped.flags {
            let chosen = setup.flags.entry(package).or_default();
            chosen.retain(|name, _| !flags.contains_key(name));
        }
        for (package, options) in dropped.ghc_flags {
            let chosen = setup.ghc_flags.entry(package).or_default();
            for option in options {
                if let Some(at) = chosen.iter().position(|it| *it == option) {
                    chosen.remove(at);
                }
            }
        }
        for (package, flags) in added.flags {
            setup.flags.entry(package).or_default().extend(flags);
        }
        for (package, options) in added.ghc_flags {
            setup.ghc_flags.entry(package).or_default().extend(options);
        }
        Cow::Owned(setup)
    }

    fn chosen_by(&self, file: &ProjectFile, text: &str) -> Self {
        let mut setup = self.clone();
        (setup.flags, setup.ghc_flags) = Default::default();
        if file.path.extension().is_some_and(|it| it == "yaml") {
            yaml::<StackProject>(text)
                .unwrap_or_default()
                .apply(&mut setup);
        } else {
            let settled =
                entries(text).and_then(|it| settle_conditionals(&it, Some(&self.platform)));
            let mut project = CabalProject::default();
            project.entries = settled.unwrap_or_default();
            project.apply(&[], &file.packages, &mut setup);
        }
        setup
    }
}

impl ProjectFile {
    pub(crate) fn read(
        path: &Path,
        packages: BTreeSet<String>,
        inputs: &crate::Inputs,
    ) -> Option<Self> {
        Some(Self {
            path: path.into(),
            text: inputs.read(path)?,
            packages,
        })
    }
}
