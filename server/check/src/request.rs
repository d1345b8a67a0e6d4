//! What a check is asked.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use samewise_setup::Setup;
use samewise_source::Version;
use samewise_term::Side;

use crate::Rules;

#[derive(Debug, Clone, PartialEq)]
pub struct Request {
    pub old: Version,
    pub new: Version,
    pub workplace: Arc<Workplace>,
    pub scope: Scope,
    /// Per function. Compiling is not counted. With none, and no rule that gives one, nothing is tried.
    pub budget: Duration,
    pub rules: Arc<Rules>,
    /// The `Checked::id` of each accepted change.
    pub accepted: HashSet<String>,
    pub purpose: Purpose,
    /// By function.
    pub wishes: BTreeMap<String, Wish>,
}

impl Request {
    /// For a report on all that changed, with no rules.
    pub fn new(old: Version, new: Version, workplace: Arc<Workplace>, budget: Duration) -> Self {
        Self {
            old,
            new,
            workplace,
            budget,
            scope: Scope::CHANGED,
            rules: Arc::default(),
            accepted: HashSet::new(),
            purpose: Purpose::Report,
            wishes: BTreeMap::new(),
        }
    }

    pub(crate) fn version(&self, side: Side) -> &Version {
        if side == Side::Old {
            &self.old
        } else {
            &self.new
        }
    }
}

/// Which functions get a verdict. They are named as in a finding.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Scope {
    /// All that changed, but for these.
    Except(BTreeSet<String>),
    /// Those of these that changed.
    Among(BTreeSet<String>),
    /// This one, even if it did not change.
    One(String),
    /// A function of the old version against another of the new. Calls have [`crate::EITHER`] for
    /// their name.
    Two { old: String, new: String },
}

impl Scope {
    pub const CHANGED: Self = Self::Except(BTreeSet::new());

    /// What is asked for by name on that side.
    pub(crate) fn wanted(&self, side: Side) -> Option<&str> {
        match self {
            Self::Except(_) | Self::Among(_) => None,
            Self::One(function) => Some(function),
            Self::Two { old, new } => Some(if side == Side::Old { old } else { new }),
        }
    }

    pub(crate) fn is_by_name(&self) -> bool {
        self.wanted(Side::New).is_some()
    }

    pub(crate) fn leaves_out(&self, function: &str) -> bool {
        match self {
            Self::Except(functions) => functions.contains(function),
            Self::Among(functions) => !functions.contains(function),
            Self::One(_) | Self::Two { .. } => false,
        }
    }
}

/// More that the user has asked of one function's search.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Wish {
    /// How many times the budget has been raised, each time by [`Wish::LONGER`].
    pub lengthenings: u32,
    /// Counterexamples that are given again only if no other is found.
    pub seen_calls: Vec<String>,
}

impl Wish {
    pub const LONGER: u32 = 4;
}

/// What the checks of one project share.
#[derive(Debug, PartialEq, Eq)]
pub struct Workplace {
    pub setup: Setup,
    /// Where compiled modules and verdicts are kept, if they are.
    pub cache: Option<PathBuf>,
}

impl Workplace {
    /// The `ghc` on PATH, with nothing kept.
    pub fn plain() -> Result<Arc<Self>, crate::Error> {
        Ok(Arc::new(Self {
            setup: Setup::plain()?,
            cache: None,
        }))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Compile whole modules, and check around definitions that do not compile.
    Report,
    /// Compile slices against modules kept from earlier checks, and stop at a compile error.
    Editing,
}
