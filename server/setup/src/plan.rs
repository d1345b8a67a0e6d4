//! Reads cabal's `plan.json`.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use crate::compiler;

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) struct Plan {
    compiler_id: String,
    install_plan: Vec<Step>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub(crate) struct Step {
    pub id: String,
    pub pkg_name: String,
    /// Absent for a unit that is in the global database.
    style: Option<String>,
    pub flags: BTreeMap<String, bool>,
    depends: Vec<String>,
    /// In place of `depends`, for a package that is built as a whole.
    components: BTreeMap<String, Step>,
}

impl Plan {
    pub fn parse(text: &str) -> Option<Self> {
        serde_json::from_str(text).ok()
    }

    pub fn ghc_version(&self) -> Option<&str> {
        compiler::version_in(self.compiler_id.strip_prefix("ghc-")?)
    }

    pub fn local(&self) -> impl Iterator<Item = &Step> {
        self.install_plan.iter().filter(|it| it.is_local())
    }

    /// What the project's code is built on. Build tools and `Setup.hs` may use other versions.
    pub fn dependencies(&self) -> Vec<&Step> {
        let steps = BTreeMap::from_iter(self.install_plan.iter().map(|it| (&it.id, it)));
        let (mut reached, mut waiting) = (BTreeSet::new(), Vec::from_iter(self.local()));
        while let Some(step) = waiting.pop() {
            let parts = step.components.iter().filter(|it| it.0 != "setup");
            let ids = parts.flat_map(|it| &it.1.depends).chain(&step.depends);
            waiting.extend(
                ids.filter(|id| reached.insert(*id))
                    .filter_map(|id| steps.get(id)),
            );
        }
        let reached = reached.iter().filter_map(|id| steps.get(id).copied());
        reached.filter(|it| !it.is_local()).collect()
    }
}

impl Step {
    fn is_local(&self) -> bool {
        self.style.as_deref() == Some("local")
    }

    /// Such a unit is built on the project's own code, so its built copy is of neither revision.
    pub fn is_in_place(&self) -> bool {
        self.style.as_deref() == Some("inplace")
    }
}
