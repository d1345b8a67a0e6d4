//! Reads the `.conf` files of a package database.

use std::path::{Path, PathBuf};

use samewise_package::{Entry, entries, items};

use crate::inputs::text_of;
use crate::{Inputs, compiler};

const FOLDER_FIELDS: [&str; 5] = [
    "import-dirs",
    "library-dirs",
    "dynamic-library-dirs",
    "include-dirs",
    "data-dir",
];

pub(crate) struct Unit {
    pub id: String,
    pub package: String,
    /// `package`, or `package:library`.
    pub name: String,
    pub version: Vec<u32>,
    pub depends: Vec<String>,
    pub folders: Vec<PathBuf>,
    /// Changes when it is installed again, which need not change its id.
    pub digest: blake3::Hash,
}

pub(crate) struct Database {
    pub path: PathBuf,
    pub units: Vec<Unit>,
}

impl Database {
    pub fn read(path: &Path, inputs: &Inputs) -> Option<Self> {
        // ghc-pkg rewrites this file at every change, so it stands for all the others.
        inputs.modified(&path.join("package.cache"))?;
        let files = Inputs::default().glob(path, "*.conf");
        let units = files
            .iter()
            .filter_map(|it| unit(it, path.parent()?))
            .collect();
        Some(Self {
            path: path.into(),
            units,
        })
    }

    /// For a database that a repository names or may hold. Its files could otherwise open any
    /// folder to the code in the sandbox.
    pub fn distrusted(mut self, root: &Path) -> Self {
        let real = self.path.canonicalize().unwrap_or_default();
        let is_in_a_prefix = ["package.db", "pkgdb", "package.conf.d"]
            .iter()
            .any(|it| real.ends_with(it));
        let prefix = real.parent().filter(|_| is_in_a_prefix).map(Path::to_owned);
        let bounds = [root.canonicalize().ok(), prefix];
        let is_within = |path: PathBuf| bounds.iter().flatten().any(|it| path.starts_with(it));
        for unit in &mut self.units {
            unit.folders
                .retain(|it| it.canonicalize().is_ok_and(is_within));
        }
        self
    }
}

fn unit(file: &Path, package_root: &Path) -> Option<Unit> {
    let text = text_of(file)?;
    let fields = entries(&text).ok()?;
    let list = |name| items(Entry::find(&fields, name).unwrap_or_default());
    let one = |name| list(name).pop();
    let package = one("package-name").or(one("name"))?;
    let folder = |it: String| {
        it.replace("${pkgroot}", &package_root.to_string_lossy())
            .into()
    };
    let installed = file.metadata().and_then(|it| it.modified()).ok();
    Some(Unit {
        id: one("id")?,
        name: one("lib-name").map_or(package.clone(), |it| format!("{package}:{it}")),
        package,
        version: compiler::numbers(&one("version")?),
        depends: list("depends"),
        folders: FOLDER_FIELDS
            .into_iter()
            .flat_map(list)
            .map(folder)
            .collect(),
        digest: blake3::hash(format!("{installed:?}{text}").as_bytes()),
    })
}
