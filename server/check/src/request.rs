//! What a check is asked.

use std::collections::HashSet;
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
    /// Check this function alone, even if it did not change.
    pub function: Option<String>,
    /// Per function. Compiling is not counted.
    pub budget: Duration,
    pub rules: Arc<Rules>,
    /// The `Checked::id` of each accepted change.
    pub accepted: HashSet<String>,
    pub purpose: Purpose,
}

impl Request {
    pub(crate) fn version(&self, side: Side) -> &Version {
        if side == Side::Old {
            &self.old
        } else {
            &self.new
        }
    }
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
