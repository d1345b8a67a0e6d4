//! What a check is asked.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use samewise_syntax::{Header, clean, header};

#[derive(Debug, Clone)]
pub struct Request {
    pub old: Version,
    pub new: Version,
    /// Check this function alone, even if it did not change.
    pub function: Option<String>,
    /// Per function. Compiling is not counted.
    pub budget: Duration,
    /// The `Checked::id` of each accepted change.
    pub accepted: HashSet<String>,
    pub purpose: Purpose,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Compile whole modules, and check around definitions that do not compile.
    Report,
    /// Compile slices against modules kept from earlier checks, and stop at a compile error.
    Editing,
}

/// One revision of a module, with the project's modules that it imports.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Version {
    pub(crate) main: Source,
    pub(crate) imports: Vec<Source>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Source {
    pub path: PathBuf,
    pub module: String,
    /// Plain Haskell, with the lines and columns of the original.
    pub text: String,
}

impl Version {
    /// `path` is how messages name the file, and its extension marks literate Haskell.
    /// `read` is asked for paths beside it, and gives this revision's text if there is one.
    pub fn gather(path: &Path, text: &str, read: &mut dyn FnMut(&Path) -> Option<String>) -> Self {
        let text = clean(path, text);
        let Header {
            name,
            imports: mut wanted,
        } = header(&text);
        let main = Source {
            path: path.into(),
            module: name.unwrap_or("Main".into()),
            text,
        };
        let roots = main.search_path();
        let mut asked = HashSet::from([main.module.clone()]);
        let mut imports = vec![];
        while let Some(module) = wanted.pop() {
            if !asked.insert(module.clone()) {
                continue;
            }
            let files = roots.iter().map(|root| root.join(file_of(&module)));
            let mut paths = files.flat_map(|file| ["hs", "lhs"].map(|it| file.with_extension(it)));
            if let Some((text, path)) = paths.find_map(|it| Some((read(&it)?, it))) {
                let text = clean(&path, &text);
                wanted.extend(header(&text).imports);
                imports.push(Source { path, module, text });
            }
        }
        Self { main, imports }
    }

    pub(crate) fn sources(&self) -> impl Iterator<Item = &Source> {
        [&self.main].into_iter().chain(&self.imports)
    }
}

impl Source {
    /// Its own source folder, and the library's if this is a program or a test beside one.
    fn search_path(&self) -> Vec<PathBuf> {
        let root = self.source_root();
        let libraries = ["src", "lib"].map(|it| root.parent().unwrap_or(root).join(it));
        [root.to_owned()]
            .into_iter()
            .chain(libraries.into_iter().filter(|it| it != root))
            .collect()
    }

    /// `src` for the module `Data.Cart` in `src/Data/Cart.hs`.
    fn source_root(&self) -> &Path {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        let file = file_of(&self.module);
        let spelt = file.parent().filter(|it| folder.ends_with(it));
        folder
            .ancestors()
            .nth(spelt.map_or(0, |it| it.iter().count()))
            .unwrap_or(folder)
    }
}

/// Where GHC looks for a module.
pub(crate) fn file_of(module: &str) -> PathBuf {
    format!("{}.hs", module.replace('.', "/")).into()
}
