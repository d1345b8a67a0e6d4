//! Follows imports through one revision.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use blake3::Hasher;
use samewise_syntax::{Import, header, inline_includes, plain_strings};

use crate::layout::Part;
use crate::version::has_splices;
use crate::{File, Files, Layout, Node, Source, Version, file_of, normalise};

/// For the folders that splices embed.
const MOST_DATA_FILES: usize = 5000;

/// Remembers each module that it has met, so the files must not change while it lives.
pub struct Tree<'a> {
    layout: &'a Layout,
    known: HashMap<Key, (Arc<Source>, Vec<Place>)>,
}

/// One file may be compiled in several components, and mean something else in each.
type Key = (PathBuf, Home);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Home {
    Part(usize),
    /// In no package. Its imports are looked for in these folders.
    Loose(Arc<[PathBuf]>),
}

#[derive(Clone)]
struct Place {
    file: Arc<File>,
    home: Home,
}

impl<'a> Tree<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        Self {
            layout,
            known: HashMap::new(),
        }
    }

    pub fn version(&mut self, file: &Arc<File>, files: &mut dyn Files) -> Version {
        let main = self.place(file.clone(), || folders_beside(file));
        let mut positions = HashMap::from([(main.key(), 0)]);
        let (mut places, mut nodes, mut digest) = (vec![main], vec![], Hasher::new());
        while let Some(place) = places.get(nodes.len()) {
            if !self.known.contains_key(&place.key()) {
                let described = self.describe(place, files);
                self.known.insert(place.key(), described);
            }
            let (source, imported) = &self.known[&place.key()];
            let imports = Vec::from_iter(imported.iter().map(|it| {
                *positions.entry(it.key()).or_insert_with(|| {
                    places.push(it.clone());
                    places.len() - 1
                })
            }));
            digest.update(source.digest.as_bytes());
            digest.update(format!("{:?}{imports:?}", source.path).as_bytes());
            nodes.push(Node {
                source: source.clone(),
                imports,
            });
        }
        Version {
            nodes,
            digest: digest.finalize(),
        }
    }

    fn place(&self, file: Arc<File>, folders: impl FnOnce() -> Arc<[PathBuf]>) -> Place {
        let owner = self.layout.owner(&file.path, file.module());
        Place {
            home: owner.map_or_else(|| Home::Loose(folders()), Home::Part),
            file,
        }
    }

    fn describe(&self, place: &Place, files: &mut dyn Files) -> (Arc<Source>, Vec<Place>) {
        let (file, haskell) = (&place.file, place.file.haskell());
        let (owner, folders) = match &place.home {
            Home::Part(at) => (
                Some(*at),
                &self.layout.parts[*at].component.include_folders[..],
            ),
            Home::Loose(folders) => (None, &folders[..]),
        };
        let part = owner.map(|it| &self.layout.parts[it]);
        let flags = part.map_or_else(Arc::default, |it| it.flags.clone());
        let module = file.module().to_owned();
        let (mut text, mut head, mut digest) =
            (haskell.text.clone(), haskell.header.clone(), Hasher::new());
        let uses_cpp = head.says(&flags, "CPP") == Some(true);
        digest.update(haskell.digest.as_bytes());
        let mut included = vec![];
        if uses_cpp && text.contains("include") {
            let mut find = |from: &Path, name: &str| {
                let folders = from
                    .parent()
                    .into_iter()
                    .chain(folders.iter().map(PathBuf::as_path));
                let found = folders
                    .filter_map(|it| normalise(&it.join(name)))
                    .find_map(|it| files.read(&it))?;
                included.push(found.path.clone());
                Some((found.path.clone(), found.haskell().text.to_string()))
            };
            text = inline_includes(
                &text,
                &file.path,
                &file_of(&module).to_string_lossy(),
                &mut find,
            )
            .into();
            head = header(&text);
            digest.update(text.as_bytes());
        }

        let mut wanted = head.all_imports(&flags);
        if uses_cpp {
            // Whether it is implicit may depend on the branch.
            wanted.push(Import {
                module: "Prelude".into(),
                ..Import::default()
            });
        }
        let is_boot = file.path.to_string_lossy().ends_with("-boot");
        wanted.extend(is_boot.then(|| Import {
            module: module.clone(),
            ..Import::default()
        }));
        let mut imported: Vec<Place> = vec![];
        for import in wanted {
            let Some(found) = self.find(&place.home, &import, files) else {
                continue;
            };
            // GHC takes every module of the project to be in one package.
            if let Some((_, bytes)) = import.package {
                text = [
                    &text[..bytes.start],
                    &" ".repeat(bytes.len()),
                    &text[bytes.end..],
                ]
                .concat()
                .into();
                head = header(&text);
            }
            if imported.iter().all(|it| it.key() != found.key()) {
                imported.push(found);
            }
        }

        let data = match has_splices(&head, &flags) {
            true => data_files(file, &module, part, &imported, files),
            false => vec![],
        };
        let macros = uses_cpp.then(|| part.map_or(vec![], |it| it.macros.clone()));
        let obstacle = self.layout.obstacle(&file.path, owner).map(str::to_owned);
        let names = Vec::from_iter(data.iter().map(|it| (&it.0, it.1.len())));
        let ours = Vec::from_iter(imported.iter().map(|it| it.file.module()));
        digest
            .update(format!("{:?}", (&flags, &macros, &obstacle, is_boot, names, ours)).as_bytes());
        for (_, bytes) in &data {
            digest.update(bytes);
        }
        let source = Source {
            path: file.path.clone(),
            missing: part.map_or(vec![], |it| it.missing.clone()),
            digest: digest.finalize(),
            header: head,
            included,
            module,
            is_boot,
            text,
            flags,
            macros,
            data,
            obstacle,
        };
        (source.into(), imported)
    }

    fn find(&self, home: &Home, import: &Import, files: &mut dyn Files) -> Option<Place> {
        let package = import
            .package
            .as_ref()
            .map(|it| it.0.as_str())
            .filter(|&it| it != "this");
        let at = match home {
            Home::Part(at) => *at,
            Home::Loose(_) if package.is_some() => return None,
            Home::Loose(folders) => {
                return Some(self.place(read_module(folders, import, files)?, || folders.clone()));
            }
        };
        let is_named = |part: &Part| package.is_none_or(|it| it == part.package);
        let part = &self.layout.parts[at];
        let own = || {
            read_module(&part.component.source_folders, import, files)
                .or_else(|| paths_module(part, import))
        };
        match is_named(part).then(own).flatten() {
            Some(file) => Some(Place {
                file,
                home: home.clone(),
            }),
            None => (part.siblings.iter())
                .filter(|&&it| is_named(&self.layout.parts[it]))
                .find_map(|&it| self.exported(it, import, files, self.layout.parts.len())),
        }
    }

    /// `depth` ends a cycle of re-exports.
    fn exported(
        &self,
        at: usize,
        import: &Import,
        files: &mut dyn Files,
        depth: usize,
    ) -> Option<Place> {
        let part = &self.layout.parts[at];
        if part
            .component
            .reexports
            .iter()
            .any(|it| it.name == import.module && it.original == it.name)
        {
            let depth = depth.checked_sub(1)?;
            return part
                .siblings
                .iter()
                .find_map(|&it| self.exported(it, import, files, depth));
        }
        part.exposes(&import.module).then_some(())?;
        let file = read_module(&part.component.source_folders, import, files)
            .or_else(|| paths_module(part, import))?;
        Some(Place {
            file,
            home: Home::Part(at),
        })
    }
}

impl Place {
    fn key(&self) -> Key {
        (self.file.path.clone(), self.home.clone())
    }
}

fn read_module(folders: &[PathBuf], import: &Import, files: &mut dyn Files) -> Option<Arc<File>> {
    let extensions = if import.is_boot {
        ["hs-boot", "lhs-boot"]
    } else {
        ["hs", "lhs"]
    };
    let paths = folders.iter().map(|it| it.join(file_of(&import.module)));
    paths
        .flat_map(|path| extensions.map(|it| path.with_extension(it)))
        .find_map(|it| files.read(&it))
}

/// Its own source folder, and the library's if this is a program or a test beside one.
fn folders_beside(file: &File) -> Arc<[PathBuf]> {
    let folder = file.path.parent().unwrap_or(Path::new(""));
    let name = file_of(file.module());
    let depth = name
        .parent()
        .filter(|it| folder.ends_with(it))
        .map_or(0, |it| it.iter().count());
    let root = folder.ancestors().nth(depth).unwrap_or(folder);
    let libraries = ["src", "lib"].map(|it| root.parent().unwrap_or(root).join(it));
    [root.to_owned()]
        .into_iter()
        .chain(libraries.into_iter().filter(|it| it != root))
        .collect()
}

/// What cabal would generate. Its actions are never run, and stay unknown to the prover.
fn paths_module(part: &Part, import: &Import) -> Option<Arc<File>> {
    let name = format!("Paths_{}", part.package.replace('-', "_"));
    (import.module == name).then(|| {
        let text = include_str!("Paths.hs")
            .replace("Paths", &name)
            .replace("[0]", &format!("[{}]", part.version.replace('.', ", ")));
        File::new(part.folder.join(file_of(&name)), text)
    })
}

/// A splice can read only the files that a string names, here or in an import with splices of its own.
fn data_files(
    file: &File,
    module: &str,
    part: Option<&Part>,
    imported: &[Place],
    files: &mut dyn Files,
) -> Vec<(PathBuf, Arc<[u8]>)> {
    let beside = file.path.parent().unwrap_or(Path::new(""));
    let name = file_of(module);
    let starts = [
        (part.map_or(Path::new(""), |it| &it.folder), Path::new("")),
        (beside, name.parent().unwrap_or(&name)),
    ];
    let helpers = imported
        .iter()
        .map(|it| it.file.haskell())
        .filter(|it| it.text.contains("Language.Haskell.TH"));
    let mut data = std::collections::BTreeMap::new();
    for text in helpers.chain([file.haskell()]).map(|it| &it.text) {
        let reads_folders = ["embedDir", "getDir", "listDirectory"]
            .iter()
            .any(|it| text.contains(it));
        let paths = plain_strings(text).filter_map(|it| normalise(Path::new(it)));
        for path in paths.filter(|it| it.is_relative() && it.file_name().is_some()) {
            for (from, to) in starts {
                let mut found = vec![from.join(&path)];
                if reads_folders {
                    found.extend(files.under(&found[0]).into_iter().take(MOST_DATA_FILES));
                }
                let found = found.iter().filter_map(|it| {
                    Some((
                        to.join(it.strip_prefix(from).ok()?),
                        files.read(it)?.bytes.clone(),
                    ))
                });
                data.extend(found);
            }
        }
    }
    // Splices find their package's folder by this file.
    data.extend(part.map(|it| (format!("{}.cabal", it.package).into(), Arc::default())));
    data.retain(|path: &PathBuf, _| {
        *path != name
            && path
                .components()
                .all(|it| matches!(it, std::path::Component::Normal(_)))
    });
    data.into_iter().collect()
}
