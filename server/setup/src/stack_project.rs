//! Reads `stack.yaml`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use samewise_package::{arguments, yaml};
use serde::Deserialize;
use serde_json::Value;

use crate::root::Project;
use crate::{Inputs, Problem, Setup, compiler, local};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub(crate) struct StackProject {
    packages: Option<Vec<String>>,
    extra_deps: Option<Vec<Value>>,
    flags: Option<BTreeMap<String, BTreeMap<String, bool>>>,
    ghc_options: Option<BTreeMap<String, String>>,
    compiler: Option<String>,
    #[serde(alias = "snapshot")]
    resolver: Value,
    work_dir: Option<String>,
    pub system_ghc: bool,
    #[serde(skip)]
    folder: PathBuf,
    #[serde(skip)]
    pub problem: Option<Problem>,
}

impl StackProject {
    pub fn read(project: &Project, inputs: &Inputs) -> Self {
        let text = inputs.read(&project.file).unwrap_or_default();
        let read = yaml(&text).unwrap_or_else(|error| Self {
            packages: Some(vec![]),
            problem: Some(Problem::unreadable(&project.file, error)),
            ..Self::default()
        });
        Self {
            folder: project.folder.clone(),
            ..read
        }
    }

    pub fn package_folders(&self) -> Vec<PathBuf> {
        let packages = self.packages.clone().unwrap_or(vec![".".into()]);
        packages
            .iter()
            .map(|it| local::normal(&self.folder.join(it)))
            .collect()
    }

    /// The `extra-deps` that are source folders.
    pub fn dependency_folders(&self, inputs: &Inputs) -> Vec<PathBuf> {
        let names = self.extra_deps.iter().flatten().filter_map(Value::as_str);
        let paths = names.map(|it| local::normal(&self.folder.join(it)));
        paths.filter(|it| inputs.is_folder(it)).collect()
    }

    pub fn work_folder(&self, inputs: &Inputs) -> PathBuf {
        let name = inputs.variable("STACK_WORK").or(self.work_dir.clone());
        self.folder.join(name.as_deref().unwrap_or(".stack-work"))
    }

    /// That of a snapshot such as `lts-22.7` shows only in what was built.
    pub fn ghc_version(&self) -> Option<&str> {
        let name = self.compiler.as_deref().or(self.resolver.as_str())?;
        compiler::version_in(name.strip_prefix("ghc-")?)
    }

    pub fn apply(&self, setup: &mut Setup) {
        setup.flags = self.flags.clone().unwrap_or_default();
        let mut options = self.ghc_options.clone().unwrap_or_default();
        let general = ["*", "$everything", "$locals", "$targets"].map(|it| options.remove(it));
        let general = Vec::from_iter(general.into_iter().flatten());
        options.extend((!general.is_empty()).then(|| ("*".into(), general.join(" "))));
        setup.ghc_flags = options
            .into_iter()
            .map(|(name, it)| (name, arguments(&it)))
            .collect();
    }
}
