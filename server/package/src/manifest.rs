//! A package's description, and the components that it comes to on one platform.

use std::collections::BTreeMap;
use std::path::{self, Path, PathBuf};

use crate::stanza::{Scope, Setting, Stanza};
use crate::words::boolean;
use crate::{Component, Dependency, Entry, Kind, ParseError, Platform, entries, hpack, items};

#[derive(Debug, Clone)]
pub struct Manifest {
    name: String,
    version: String,
    cabal_version: Vec<u32>,
    default_flags: BTreeMap<String, bool>,
    targets: Vec<Target>,
}

#[derive(Debug, Clone)]
struct Target {
    kind: Kind,
    name: Option<String>,
    exposes_everything: bool,
    stanza: Stanza,
}

impl Manifest {
    pub fn cabal(text: &str) -> Result<Self, ParseError> {
        Self::of(&entries(text)?)
    }

    /// A package with no `name` is called after its folder.
    pub fn hpack(text: &str, folder_name: &str) -> Result<Self, ParseError> {
        Self::of(&hpack::translate(text, folder_name)?)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn version(&self) -> &str {
        &self.version
    }

    pub fn default_of(&self, flag: &str) -> Option<bool> {
        self.default_flags.get(&flag.to_lowercase()).copied()
    }

    /// Flags that are not in `flags` take their defaults.
    pub fn components(
        &self,
        platform: &Platform,
        flags: &BTreeMap<String, bool>,
    ) -> Vec<Component> {
        let mut chosen = self.default_flags.clone();
        chosen.extend(flags.iter().map(|(name, on)| (name.to_lowercase(), *on)));
        let component = |it: &Target| self.component(it, it.stanza.settle(platform, &chosen));
        self.targets.iter().map(component).collect()
    }

    fn of(entries: &[Entry]) -> Result<Self, ParseError> {
        let required = |name| {
            let value = Entry::find(entries, name).and_then(|it| items(it).into_iter().next());
            value.ok_or_else(|| ParseError::new(format!("the package has no `{name}`")))
        };
        if let Some(field) = entries.iter().find(|it| it.is_field("build-depends")) {
            return Err(field.error("`build-depends` is outside any section, as before Cabal 1.2"));
        }
        let numbers = Entry::find(entries, "cabal-version").unwrap_or_default();
        let mut scope = Scope {
            cabal_version: numbers
                .split(|it: char| !it.is_ascii_digit())
                .flat_map(str::parse)
                .collect(),
            ..Scope::default()
        };
        for flag in entries.iter().filter(|it| it.is_section("flag")) {
            let default = Entry::find(flag.inside(), "default").map_or(Ok(true), boolean);
            let name = items(&flag.value).concat().to_lowercase();
            scope
                .flags
                .insert(name, default.map_err(|it| flag.error(it))?);
        }
        let mut targets = vec![];
        for section in entries.iter().filter(|it| it.children.is_some()) {
            let name = items(&section.value).pop();
            let kind = match section.name.as_str() {
                "library" => Kind::Library,
                // No Haskell code can depend on a foreign library.
                "executable" | "foreign-library" => Kind::Executable,
                "test-suite" => Kind::Test,
                "benchmark" => Kind::Benchmark,
                "common" => {
                    let stanza = Stanza::parse(section, &scope)?;
                    scope.common.insert(name.unwrap_or_default(), stanza);
                    continue;
                }
                _ => continue,
            };
            if name.is_none() && kind != Kind::Library {
                return Err(section.error(format!("this {} has no name", section.name)));
            }
            targets.push(Target {
                kind,
                name,
                exposes_everything: Entry::find(section.inside(), hpack::EXPOSES_EVERYTHING)
                    .is_some(),
                stanza: Stanza::parse(section, &scope)?,
            });
        }
        Ok(Self {
            name: required("name")?,
            version: required("version")?,
            cabal_version: scope.cabal_version,
            default_flags: scope.flags,
            targets,
        })
    }

    fn component(&self, target: &Target, settings: Vec<Setting>) -> Component {
        let mut component = Component {
            kind: target.kind,
            name: target.name.clone(),
            buildable: true,
            source_folders: vec![],
            exposed_modules: None,
            other_modules: vec![],
            reexports: vec![],
            main_file: None,
            include_folders: vec![],
            ghc_flags: vec![],
            dependencies: vec![],
        };
        let mut language = "Haskell98".to_owned();
        let [mut exposed, mut old_extensions, mut extensions, mut options] = [const { vec![] }; 4];
        let [mut libraries, mut mixins] = [const { vec![] }; 2];
        let is_merged = settings.iter().any(|it| matches!(it, Setting::Merged));
        for setting in settings {
            match setting {
                Setting::Buildable(it) => component.buildable &= it,
                Setting::SourceFolder(it) => add_new(&mut component.source_folders, tidy(&it)),
                Setting::IncludeFolder(it) => add_new(&mut component.include_folders, tidy(&it)),
                Setting::ExposedModule(it) => add_new(&mut exposed, it),
                Setting::OtherModule(it) => add_new(&mut component.other_modules, it),
                Setting::MainFile(it) => component.main_file = Some(tidy(&it)),
                Setting::Reexport(it) => add_new(&mut component.reexports, it),
                Setting::Language(it) => language = it,
                // The first of two alike is kept, so there `A, NoA, A` turns A off.
                Setting::Extension(it) if is_merged => add_new(&mut extensions, it),
                Setting::OldExtension(it) if is_merged => add_new(&mut old_extensions, it),
                Setting::Extension(it) => extensions.push(it),
                Setting::OldExtension(it) => old_extensions.push(it),
                Setting::Merged => {}
                Setting::CppOption(it) => {
                    match it.strip_prefix("-I").filter(|it| !it.starts_with('/')) {
                        Some(folder) if !folder.is_empty() => {
                            component.include_folders.push(folder.into())
                        }
                        _ => component.ghc_flags.push(format!("-optP{it}")),
                    }
                }
                Setting::GhcOption(it) => options.push(it),
                Setting::Dependency(it) => add_new(&mut libraries, self.qualified(it)),
                Setting::Mixin(it) => add_new(&mut mixins, self.qualified(it)),
            }
        }
        if component.source_folders.is_empty() {
            component.source_folders.push(".".into());
        }
        component.exposed_modules = (!target.exposes_everything).then_some(exposed);
        let switches = [vec![language], old_extensions, extensions].concat();
        component
            .ghc_flags
            .extend(switches.iter().map(|it| format!("-X{it}")).chain(options));
        for library in libraries {
            let is_of_it = |it: &&Dependency| {
                (&it.package, &it.library) == (&library.package, &library.library)
            };
            let own = Vec::from_iter(mixins.iter().filter(is_of_it).cloned());
            component
                .dependencies
                .extend(if own.is_empty() { vec![library] } else { own });
        }
        component
    }

    /// Before version 3.4 of the format, an internal library hid any package of its name.
    fn qualified(&self, mut dependency: Dependency) -> Dependency {
        let is_named =
            |it: &Target| it.kind == Kind::Library && it.name.as_ref() == Some(&dependency.package);
        if self.cabal_version < vec![3, 4]
            && dependency.library.is_none()
            && self.targets.iter().any(is_named)
        {
            dependency.library = Some(std::mem::replace(
                &mut dependency.package,
                self.name.clone(),
            ));
        }
        dependency
    }
}

fn add_new<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}

fn tidy(path: &str) -> PathBuf {
    let parts = Path::new(path).components();
    let path = PathBuf::from_iter(parts.filter(|it| *it != path::Component::CurDir));
    if path.as_os_str().is_empty() {
        ".".into()
    } else {
        path
    }
}
