//! The packages of one revision: which component holds a file, and what that component can import.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use samewise_package::{Component, Dependency, Kind, Manifest, is_generated_by_hpack};
use samewise_setup::{Cradle, Setup};

use crate::file::{File, Files, HPACK, normalise};
use crate::{file_of, flags};

#[derive(Default)]
pub struct Layout {
    pub(crate) parts: Vec<Part>,
    /// The folder of each package whose description cannot be read, and why.
    broken: Vec<(PathBuf, String)>,
    cradles: Vec<(PathBuf, Cradle)>,
}

/// A component, with its paths from the revision's root.
pub(crate) struct Part {
    pub package: String,
    pub version: String,
    pub folder: PathBuf,
    pub component: Component,
    pub flags: Arc<[String]>,
    /// More flags, for the C preprocessor.
    pub macros: Vec<String>,
    /// The libraries that it uses and that this revision has the source of.
    pub siblings: Vec<usize>,
    /// Dependencies that are not installed.
    pub missing: Vec<String>,
}

impl Layout {
    /// `root` is the folder on disk that the paths start from.
    pub fn read(manifests: &[PathBuf], files: &mut dyn Files, setup: &Setup, root: &Path) -> Self {
        let mut layout = Self::default();
        let setup =
            &*setup.as_of(|it| Some(files.read(it.strip_prefix(root).ok()?)?.text().into_owned()));
        let mut by_folder: BTreeMap<&Path, Vec<Arc<File>>> = BTreeMap::new();
        for path in manifests {
            by_folder
                .entry(path.parent().unwrap_or(path))
                .or_default()
                .extend(files.read(path));
        }
        for (folder, found) in by_folder {
            match describing(&found).map(|it| it.manifest()) {
                Some(Ok(manifest)) => layout.add_package(folder, manifest, setup),
                Some(Err(reason)) => layout.broken.push((folder.into(), reason.clone())),
                None => {}
            }
        }
        for position in 0..layout.parts.len() {
            layout.add_dependencies(position, setup);
        }
        let relative = |path: &Path| Some(path.strip_prefix(root).ok()?.to_owned());
        for (path, cradle) in &setup.cradles {
            let Some(path) = relative(path) else { continue };
            let cradle = match cradle {
                Cradle::Direct { folder, arguments } => {
                    let name = layout.add_direct(&relative(folder).unwrap_or_default(), arguments);
                    Cradle::Component(name)
                }
                other => other.clone(),
            };
            layout.cradles.push((path, cradle));
        }
        layout
    }

    fn add_package(&mut self, folder: &Path, manifest: &Manifest, setup: &Setup) {
        let (package, version) = (manifest.name(), manifest.version());
        let chosen = setup.flags.get(package).cloned().unwrap_or_default();
        for mut component in manifest.components(&setup.platform, &chosen) {
            for folders in [
                &mut component.source_folders,
                &mut component.include_folders,
            ] {
                *folders = folders
                    .iter()
                    .filter_map(|it| normalise(&folder.join(it)))
                    .collect();
            }
            let project = ["*", package]
                .into_iter()
                .filter_map(|it| setup.ghc_flags.get(it));
            let mut macros = flags::version_macros(package, version).to_vec();
            macros.push(format!("-optP-DCURRENT_PACKAGE_VERSION=\"{version}\""));
            self.parts.push(Part {
                package: package.into(),
                version: version.into(),
                folder: folder.into(),
                flags: flags::meaningful(component.ghc_flags.iter().chain(project.flatten()))
                    .into(),
                component,
                macros,
                siblings: vec![],
                missing: vec![],
            });
        }
    }

    fn add_dependencies(&mut self, position: usize, setup: &Setup) {
        let mut flags = self.parts[position].flags.to_vec();
        flags.push("-hide-all-packages".into());
        for dependency in self.parts[position].component.dependencies.clone() {
            let Dependency {
                package, library, ..
            } = &dependency;
            let name = library
                .as_ref()
                .map_or(package.clone(), |it| format!("{package}:{it}"));
            match (
                self.sibling(position, &dependency, setup),
                setup.units.get(&name),
            ) {
                (Some(sibling), _) => {
                    let macros = flags::version_macros(package, &self.parts[sibling].version);
                    let part = &mut self.parts[position];
                    part.siblings.push(sibling);
                    part.macros
                        .extend(macros.into_iter().filter(|_| *package != part.package));
                }
                (None, Some(unit)) => flags.extend(flags::exposing(&dependency, unit)),
                (None, None) => self.parts[position].missing.push(name),
            }
        }
        self.parts[position].flags = flags.into();
    }

    /// An installed copy would be the same on both sides, and hide what the edit did.
    fn sibling(&self, user: usize, dependency: &Dependency, setup: &Setup) -> Option<usize> {
        let user = &self.parts[user];
        let is_meant = |it: &Part| {
            it.package == dependency.package
                && it.component.kind == Kind::Library
                && it.component.name == dependency.library
                && (it.folder == user.folder || !setup.foreign.contains(&it.package))
        };
        let nearness = |it: &Part| {
            let shared = it
                .folder
                .iter()
                .zip(&user.folder)
                .take_while(|(a, b)| a == b);
            (shared.count(), std::cmp::Reverse(it.folder.iter().count()))
        };
        let found = (0..self.parts.len()).filter(|&at| is_meant(&self.parts[at]));
        found.max_by_key(|&at| nearness(&self.parts[at]))
    }

    /// Gives the name of the component that it makes up.
    fn add_direct(&mut self, folder: &Path, arguments: &[String]) -> String {
        let folders = |flag: &str| {
            let given = arguments.iter().filter_map(|it| it.strip_prefix(flag));
            let given = given.flat_map(|it| it.split(':')).chain(["."]);
            given.filter_map(|it| normalise(&folder.join(it))).collect()
        };
        let name = format!("direct {}", self.parts.len());
        self.parts.push(Part {
            package: String::new(),
            version: String::new(),
            folder: folder.into(),
            component: Component {
                kind: Kind::Benchmark,
                name: Some(name.clone()),
                buildable: true,
                source_folders: folders("-i"),
                exposed_modules: None,
                other_modules: vec![],
                reexports: vec![],
                main_file: None,
                include_folders: folders("-I"),
                ghc_flags: vec![],
                dependencies: vec![],
            },
            flags: flags::meaningful(arguments).into(),
            macros: vec![],
            siblings: vec![],
            missing: vec![],
        });
        name
    }

    fn cradle(&self, path: &Path) -> Option<&Cradle> {
        let covering = self.cradles.iter().filter(|it| path.starts_with(&it.0));
        Some(&covering.max_by_key(|it| it.0.iter().count())?.1)
    }

    /// The component that a file is best checked as part of.
    pub(crate) fn owner(&self, path: &Path, module: &str) -> Option<usize> {
        let cradle = self.cradle(path);
        let rank = |part: &Part| {
            let folders = part.component.source_folders.iter();
            let depth = folders
                .filter(|it| path.starts_with(it))
                .map(|it| it.iter().count())
                .max()?;
            let name = part.component.name.as_ref().unwrap_or(&part.package);
            let is_chosen = matches!(cradle, Some(Cradle::Component(chosen)) if chosen == name);
            let is_direct = part.package.is_empty();
            // A source folder that is the package's own also holds its scripts and examples.
            let fits = part.spells(path, module)
                || part.is_main(path)
                || depth > part.folder.iter().count();
            let kind = std::cmp::Reverse(part.component.kind);
            (if is_direct { is_chosen } else { fits }).then_some((
                is_chosen && is_direct,
                part.builds(path, module),
                is_chosen,
                depth,
                kind,
            ))
        };
        let ranked = self
            .parts
            .iter()
            .enumerate()
            .rev()
            .filter_map(|(at, part)| Some((rank(part)?, at)));
        Some(ranked.max_by_key(|it| it.0)?.1)
    }

    /// Without its package's flags, a file could compile and mean something else.
    pub(crate) fn obstacle(&self, path: &Path, owner: Option<usize>) -> Option<&str> {
        let depth = owner.map(|it| self.parts[it].folder.iter().count());
        let broken = self.broken.iter().rev();
        let mut covering =
            broken.filter(|it| path.starts_with(&it.0) && Some(it.0.iter().count()) > depth);
        Some(&covering.next()?.1)
    }

    /// Whether `hie.yaml` says to leave the file alone.
    pub fn is_excluded(&self, path: &Path) -> bool {
        self.cradle(path) == Some(&Cradle::None)
    }

    pub fn holds(&self, file: &File) -> bool {
        self.owner(&file.path, file.module()).is_some()
    }

    /// False for a package's scripts, and for modules that are built only on other platforms.
    pub fn is_built(&self, file: &File) -> bool {
        let module = file.module();
        match self.owner(&file.path, module).map(|it| &self.parts[it]) {
            Some(part) => part.package.is_empty() || part.builds(&file.path, module),
            None => !self
                .parts
                .iter()
                .any(|it| file.path.starts_with(&it.folder)),
        }
    }
}

impl Part {
    fn spells(&self, path: &Path, module: &str) -> bool {
        let mut folders = self.component.source_folders.iter();
        folders.any(|it| it.join(file_of(module)) == path.with_extension("hs"))
    }

    fn is_main(&self, path: &Path) -> bool {
        let mut folders = self.component.source_folders.iter();
        folders.any(|it| {
            self.component
                .main_file
                .as_ref()
                .and_then(|main| normalise(&it.join(main)))
                .as_deref()
                == Some(path)
        })
    }

    fn builds(&self, path: &Path, module: &str) -> bool {
        let is_listed =
            self.exposes(module) || self.component.other_modules.iter().any(|it| it == module);
        self.component.buildable && (self.is_main(path) || (is_listed && self.spells(path, module)))
    }

    pub fn exposes(&self, module: &str) -> bool {
        let has = |modules: &[String]| modules.iter().any(|it| it == module);
        match &self.component.exposed_modules {
            Some(exposed) => has(exposed),
            None => !has(&self.component.other_modules),
        }
    }
}

/// `package.yaml` comes first, as the file that hpack makes of it may be stale or missing.
fn describing(found: &[Arc<File>]) -> Option<&Arc<File>> {
    let hpack = found.iter().find(|it| it.path.ends_with(HPACK));
    let cabal = found.iter().find(|it| !it.path.ends_with(HPACK));
    match (hpack, cabal) {
        (Some(hpack), Some(cabal))
            if hpack.manifest().is_ok() && is_generated_by_hpack(&cabal.text()) =>
        {
            Some(hpack)
        }
        _ => cabal.or(hpack),
    }
}
