//! A revision's files, each read at most once.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, OnceLock};

use blake3::Hash;
use samewise_package::Manifest;
use samewise_syntax::{Header, clean, header};

/// Paths are normalised, and start from the same folder in every call.
pub trait Files {
    fn read(&mut self, path: &Path) -> Option<Arc<File>>;
    /// Every file below a folder, in order.
    fn under(&mut self, folder: &Path) -> Vec<PathBuf>;
}

#[derive(Default)]
pub struct InMemory(BTreeMap<PathBuf, Arc<File>>);

impl From<&[(&str, &str)]> for InMemory {
    fn from(files: &[(&str, &str)]) -> Self {
        Self(
            files
                .iter()
                .map(|&(path, text)| (path.into(), File::new(path, text)))
                .collect(),
        )
    }
}

impl Files for InMemory {
    fn read(&mut self, path: &Path) -> Option<Arc<File>> {
        self.0.get(path).cloned()
    }

    fn under(&mut self, folder: &Path) -> Vec<PathBuf> {
        self.0
            .keys()
            .filter(|it| it.starts_with(folder))
            .cloned()
            .collect()
    }
}

#[derive(Debug)]
pub struct File {
    pub path: PathBuf,
    pub bytes: Arc<[u8]>,
    haskell: OnceLock<Haskell>,
    manifest: OnceLock<Result<Manifest, String>>,
}

#[derive(Debug)]
pub(crate) struct Haskell {
    pub text: Arc<str>,
    pub digest: Hash,
    pub header: Header,
}

impl File {
    /// The path is how messages name it, and its extension marks literate Haskell.
    pub fn new(path: impl Into<PathBuf>, bytes: impl AsRef<[u8]>) -> Arc<Self> {
        Arc::new(Self {
            path: path.into(),
            bytes: bytes.as_ref().into(),
            haskell: OnceLock::new(),
            manifest: OnceLock::new(),
        })
    }

    /// GHC tolerates stray bytes in comments, so they must not stop a check.
    pub fn text(&self) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }

    pub(crate) fn haskell(&self) -> &Haskell {
        self.haskell.get_or_init(|| {
            let text = clean(&self.path, &self.text());
            Haskell {
                digest: blake3::hash(text.as_bytes()),
                header: header(&text),
                text: text.into(),
            }
        })
    }

    pub fn module(&self) -> &str {
        self.haskell().header.name.as_deref().unwrap_or("Main")
    }

    pub(crate) fn manifest(&self) -> &Result<Manifest, String> {
        self.manifest.get_or_init(|| {
            let folder = self
                .path
                .parent()
                .and_then(Path::file_name)
                .unwrap_or_default();
            let manifest = match self.path.ends_with(HPACK) {
                true => Manifest::hpack(&self.text(), &folder.to_string_lossy()),
                false => Manifest::cabal(&self.text()),
            };
            manifest.map_err(|error| format!("{} cannot be read: {error}", self.path.display()))
        })
    }
}

pub(crate) const HPACK: &str = "package.yaml";

pub fn is_haskell(path: &Path) -> bool {
    path.extension().is_some_and(|it| it == "hs" || it == "lhs")
}

pub fn is_manifest(path: &Path) -> bool {
    path.ends_with(HPACK) || path.extension().is_some_and(|it| it == "cabal")
}

/// The path without `.` and `..`, unless it climbs above its start.
pub fn normalise(path: &Path) -> Option<PathBuf> {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => normal.pop().then_some(())?,
            _ => normal.push(component),
        }
    }
    Some(normal)
}
