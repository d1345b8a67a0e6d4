//! `samewise.toml`: what a repository says about its checks. It can name no program to run.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow};
use globset::{GlobBuilder, GlobSet};
use samewise_check::Rules;
use samewise_source::Files;
use serde::Deserialize;

use super::{files, proofs};
use crate::args::{DEFAULT_BUDGET, budget_of};

pub const FILE_NAME: &str = "samewise.toml";

#[derive(Clone)]
pub struct Config {
    pub budget: Duration,
    pub rules: Arc<Rules>,
    pub harvests: bool,
    ignored_files: GlobSet,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    budget: Option<f64>,
    harvest: Option<bool>,
    ignore: Ignore,
    budgets: BTreeMap<String, f64>,
    assume: BTreeMap<String, Vec<String>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Ignore {
    files: Vec<String>,
    functions: Vec<String>,
}

impl Config {
    /// A budget from the command line outranks all of the file's.
    pub fn read(root: &Path, budget: Option<Duration>) -> anyhow::Result<Self> {
        let text = match files::read(&root.join(FILE_NAME)) {
            Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
            text => text.with_context(|| format!("cannot read {FILE_NAME}"))?,
        };
        Self::parse(&text, budget).context(FILE_NAME)
    }

    /// As a revision has it. One that cannot be understood allows no harvest.
    pub fn of_files(files: &mut dyn Files) -> Self {
        let text = files
            .read(Path::new(FILE_NAME))
            .map(|it| it.text().to_string());
        Self::parse(&text.unwrap_or_default(), None).unwrap_or_else(|_| Self {
            harvests: false,
            ..Self::none(None)
        })
    }

    pub fn none(budget: Option<Duration>) -> Self {
        Self::parse("", budget).expect("every setting has a default")
    }

    fn parse(text: &str, given: Option<Duration>) -> anyhow::Result<Self> {
        let Written {
            budget,
            harvest,
            ignore,
            budgets,
            assume,
        } = toml::from_str(text)?;
        let seconds =
            |name: &str, value| budget_of(value).map_err(|why| anyhow!("`{name}`: {why}"));
        let budget = budget.map(|it| seconds("budget", it)).transpose()?;
        let budgets = budgets
            .into_iter()
            .map(|(name, it)| seconds(&name, it).map(|it| (name, it)));
        let mut budgets = budgets.collect::<anyhow::Result<Vec<_>>>()?;
        budgets.retain(|_| given.is_none());
        let glob = |it: &String| {
            GlobBuilder::new(it.trim_start_matches("./").trim_matches('/'))
                .literal_separator(true)
                .build()
        };
        Ok(Self {
            budget: given.or(budget).unwrap_or(DEFAULT_BUDGET),
            harvests: harvest.unwrap_or(true),
            ignored_files: GlobSet::new(
                ignore
                    .files
                    .iter()
                    .map(glob)
                    .collect::<Result<Vec<_>, _>>()?,
            )?,
            rules: Arc::new(Rules {
                ignored: ignore.functions,
                budgets,
                assumptions: assume.into_iter().collect(),
            }),
        })
    }

    /// Whether a pattern matches the file, or a folder that it is in. Proofs are never checked.
    pub fn ignores(&self, path: &Path) -> bool {
        proofs::is_proof(path) || path.ancestors().any(|it| self.ignored_files.is_match(it))
    }
}
