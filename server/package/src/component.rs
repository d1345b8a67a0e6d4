//! A library, program or test suite, with its conditionals settled.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// What `impl`, `os` and `arch` conditions are tested against.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Platform {
    pub ghc: Vec<u32>,
    pub os: String,
    pub arch: String,
}

/// In the order in which they are preferred, when several hold one file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Library,
    Executable,
    Test,
    Benchmark,
}

/// Its paths are relative to the package's folder.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Component {
    pub kind: Kind,
    /// `None` for the package's main library.
    pub name: Option<String>,
    pub buildable: bool,
    /// Never empty.
    pub source_folders: Vec<PathBuf>,
    /// `None` where hpack exposes whatever is in the source folders, but for the other modules.
    pub exposed_modules: Option<Vec<String>>,
    pub other_modules: Vec<String>,
    pub reexports: Vec<Reexport>,
    /// Relative to one of the source folders.
    pub main_file: Option<PathBuf>,
    pub include_folders: Vec<PathBuf>,
    /// The language, extensions, `cpp-options` and `ghc-options`, as cabal would pass them.
    pub ghc_flags: Vec<String>,
    pub dependencies: Vec<Dependency>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Dependency {
    pub package: String,
    /// `None` for the package's main library.
    pub library: Option<String>,
    /// Set if `mixins` choose the modules: each one that is visible, and the name that it has here.
    pub only: Option<Vec<(String, String)>>,
    /// The modules that `mixins` hide.
    pub hidden: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reexport {
    /// Set where the file says which package the module comes from.
    pub package: Option<String>,
    pub original: String,
    pub name: String,
}
