//! The inside of a component's section: its fields, imports and conditionals.

use std::collections::BTreeMap;

use crate::condition::Condition;
use crate::words::{boolean, clauses};
use crate::{
    DEEPEST, Dependency, Entry, ParseError, Platform, Reexport, arguments, dependency, items,
};

/// Common stanzas that import each other can double in size at every step.
const MOST_SETTINGS: usize = 20_000;

/// One value of one field.
#[derive(Debug, Clone)]
pub(crate) enum Setting {
    Buildable(bool),
    SourceFolder(String),
    IncludeFolder(String),
    ExposedModule(String),
    OtherModule(String),
    MainFile(String),
    Reexport(Reexport),
    Language(String),
    Extension(String),
    OldExtension(String),
    CppOption(String),
    GhcOption(String),
    Dependency(Dependency),
    Mixin(Dependency),
    /// An import or a branch was merged in, which makes cabal drop repeated extensions.
    Merged,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Stanza {
    settings: Vec<Setting>,
    /// The first branch of each choice whose condition holds is taken.
    choices: Vec<Vec<(Condition, Stanza)>>,
}

/// What the rest of the file means for a stanza.
#[derive(Default)]
pub(crate) struct Scope {
    pub cabal_version: Vec<u32>,
    pub flags: BTreeMap<String, bool>,
    pub common: BTreeMap<String, Stanza>,
}

impl Stanza {
    pub fn parse(section: &Entry, scope: &Scope) -> Result<Self, ParseError> {
        // Cabal only warns of an import that is out of place, and builds without it.
        let is_branch = ["if", "elif", "else"].contains(&section.name.as_str());
        let may_import = scope.cabal_version >= if is_branch { vec![3] } else { vec![2, 2] };
        let imports = section
            .inside()
            .iter()
            .take_while(|it| may_import && it.is_field("import"));
        let mut stanza = Self::default();
        for import in imports {
            for name in items(&import.value) {
                let unknown = || import.error(format!("there is no common stanza `{name}` above"));
                let common = scope.common.get(&name).ok_or_else(unknown)?;
                stanza.settings.extend_from_slice(&common.settings);
                stanza.settings.push(Setting::Merged);
                stanza.choices.extend_from_slice(&common.choices);
                stanza.check_size(section)?;
            }
        }
        let mut follows_if = false;
        for entry in section.inside() {
            if entry.children.is_none() {
                stanza
                    .settings
                    .extend(settings(entry).map_err(|it| entry.error(it))?);
                continue;
            }
            if entry.name == "if" {
                stanza.choices.push(vec![]);
                follows_if = true;
            }
            let condition = match entry.name.as_str() {
                "if" | "elif" if follows_if => condition(entry, scope)?,
                "else" if follows_if && entry.value.is_empty() => Condition::Constant(true),
                other => {
                    return Err(entry.error(format!("`{other}` is out of place, or lacks a colon")));
                }
            };
            follows_if = entry.name != "else";
            let choice = stanza.choices.last_mut().expect("an `if` came first");
            choice.push((condition, Self::parse(entry, scope)?));
            stanza.check_size(section)?;
        }
        Ok(stanza)
    }

    /// In cabal's order: a conditional's settings follow all the plain ones, wherever it stands.
    pub fn settle(&self, platform: &Platform, flags: &BTreeMap<String, bool>) -> Vec<Setting> {
        let mut settings = self.settings.clone();
        for choice in &self.choices {
            let taken = choice.iter().find(|it| it.0.holds(platform, flags));
            // To cabal, `elif` is an `else` that holds an `if`.
            if taken.is_some() || choice.len() > 1 {
                settings.push(Setting::Merged);
            }
            if let Some((_, branch)) = taken {
                settings.extend(branch.settle(platform, flags));
            }
        }
        settings
    }

    fn check_size(&self, section: &Entry) -> Result<(), ParseError> {
        let fits = (self.size(0) <= MOST_SETTINGS).then_some(());
        fits.ok_or_else(|| section.error("this section is too large, with its imports"))
    }

    fn size(&self, depth: usize) -> usize {
        let branches = self
            .choices
            .iter()
            .flatten()
            .map(|it| 1 + it.1.size(depth + 1));
        match depth {
            DEEPEST => MOST_SETTINGS,
            _ => self.settings.len() + branches.sum::<usize>(),
        }
    }
}

fn condition(entry: &Entry, scope: &Scope) -> Result<Condition, ParseError> {
    let condition = Condition::parse(&entry.value).map_err(|it| entry.error(it))?;
    match condition
        .flags()
        .iter()
        .find(|it| !scope.flags.contains_key(**it))
    {
        Some(flag) => Err(entry.error(format!("the flag `{flag}` is not declared"))),
        None => Ok(condition),
    }
}

fn settings(field: &Entry) -> Result<Vec<Setting>, String> {
    let value = field.value.as_str();
    let each = |words: Vec<String>, setting: fn(String) -> Setting| {
        Vec::from_iter(words.into_iter().map(setting))
    };
    let names = |setting| {
        let words = items(value);
        let is_name = |word: &str| word.starts_with(char::is_alphabetic);
        match words.iter().find(|it| !is_name(it)) {
            Some(word) => Err(format!("`{word}` makes no sense in {}", field.name)),
            None => Ok(each(words, setting)),
        }
    };
    Ok(match field.name.as_str() {
        "buildable" => vec![Setting::Buildable(boolean(value)?)],
        "hs-source-dirs" | "hs-source-dir" => each(items(value), Setting::SourceFolder),
        "include-dirs" => each(items(value), Setting::IncludeFolder),
        "main-is" => each(items(value), Setting::MainFile),
        "exposed-modules" => names(Setting::ExposedModule)?,
        "other-modules" | "test-module" => names(Setting::OtherModule)?,
        "default-language" => names(Setting::Language)?,
        "default-extensions" => names(Setting::Extension)?,
        "extensions" => names(Setting::OldExtension)?,
        "cpp-options" => each(arguments(value), Setting::CppOption),
        "ghc-options" => each(arguments(value), Setting::GhcOption),
        "reexported-modules" => {
            parsed(field, |it| dependency::reexport(it).map(Setting::Reexport))?
        }
        "mixins" => parsed(field, |it| dependency::mixin(it).map(Setting::Mixin))?,
        "build-depends" => {
            let libraries = parsed(field, dependency::dependencies)?.concat();
            libraries.into_iter().map(Setting::Dependency).collect()
        }
        _ => vec![],
    })
}

fn parsed<T>(field: &Entry, parse: impl Fn(&str) -> Option<T>) -> Result<Vec<T>, String> {
    let one = |clause| {
        parse(clause).ok_or_else(|| format!("`{clause}` makes no sense in {}", field.name))
    };
    clauses(&field.value).map(one).collect()
}
