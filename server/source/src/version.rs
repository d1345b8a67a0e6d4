//! One revision of a module, with all else of the project's that GHC needs to compile it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use blake3::Hash;
use samewise_syntax::Header;

use crate::{File, InMemory, Layout, Tree};

#[derive(Debug, Clone)]
pub struct Version {
    /// The module itself is first.
    pub nodes: Vec<Node>,
    /// Of all its sources, with their paths and flags.
    pub digest: Hash,
}

#[derive(Debug, Clone)]
pub struct Node {
    pub source: Arc<Source>,
    /// The nodes that it may import, in any CPP branch. A boot file's own module is among them.
    pub imports: Vec<usize>,
}

#[derive(Debug)]
pub struct Source {
    pub path: PathBuf,
    pub module: String,
    pub is_boot: bool,
    /// Without prose or carriage returns. For CPP, with the project's includes written out.
    pub text: Arc<str>,
    /// The files that were written out so.
    pub included: Vec<PathBuf>,
    pub header: Header,
    pub flags: Arc<[String]>,
    /// Set if it must go through the C preprocessor: more flags for that.
    pub macros: Option<Vec<String>>,
    /// The files that its splices may read, by their paths from its package's folder.
    pub data: Vec<(PathBuf, Arc<[u8]>)>,
    /// Its component's dependencies that are not installed.
    pub missing: Vec<String>,
    /// Why it must not be compiled.
    pub obstacle: Option<String>,
    /// Of all that compiling it reads, but for its imports.
    pub digest: Hash,
}

impl Version {
    /// A module that imports nothing of a project's.
    pub fn alone(path: impl AsRef<Path>, text: &str) -> Self {
        Tree::new(&Layout::default())
            .version(&File::new(path.as_ref(), text), &mut InMemory::default())
    }

    pub fn main(&self) -> &Source {
        &self.nodes[0].source
    }

    /// Whether the two differ in nothing but the text of the module itself.
    pub fn has_surroundings_of(&self, other: &Self) -> bool {
        let [ours, theirs] =
            [self, other].map(|it| it.nodes[1..].iter().map(|it| it.source.digest));
        let (main, other) = (self.main(), other.main());
        (&main.path, &main.flags, &main.data) == (&other.path, &other.flags, &other.data)
            && ours.eq(theirs)
    }
}

impl PartialEq for Version {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}

impl Source {
    /// Whether compiling it can run the code that it imports.
    pub fn runs_imports(&self) -> bool {
        let is_preprocessed = |it: &String| it == "-F" || it.starts_with("-fplugin");
        has_splices(&self.header, &self.flags)
            || self
                .flags
                .iter()
                .chain(&self.header.flags)
                .any(is_preprocessed)
    }
}

/// With CPP it may be on in one branch and off in a later one, so any mention counts.
pub(crate) fn has_splices(header: &Header, flags: &[String]) -> bool {
    let mut flags = flags.iter().chain(&header.flags);
    flags.any(|it| matches!(it.as_str(), "-XTemplateHaskell" | "-XQuasiQuotes" | "-fth"))
}

/// Where GHC looks for a module.
pub fn file_of(module: &str) -> PathBuf {
    format!("{}.hs", module.replace('.', "/")).into()
}
