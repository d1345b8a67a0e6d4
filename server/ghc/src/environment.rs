//! The compiler and the installed packages that one resident GHC works with.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::Toolchain;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Environment {
    pub toolchain: Toolchain,
    /// Beyond GHC's global one. Later ones may depend on earlier ones.
    pub databases: Vec<PathBuf>,
    /// The ids of the units that win over other versions of their packages.
    pub preferred: Vec<String>,
    /// The packages whose modules would clash with GHC's own, unless a component chooses them.
    pub hidden: Vec<String>,
    /// Where packages keep their files, for the sandbox to let GHC read them.
    pub readable: Vec<PathBuf>,
    /// Changes whenever the code behind a unit's id, or the set of global packages, may have.
    pub packages: String,
}
