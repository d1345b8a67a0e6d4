//! Reads `cabal.project`, with its imports and its `.freeze` and `.local` files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use samewise_package::{
    Entry, ParseError, Platform, arguments, entries, items, settle_conditionals,
};

use crate::root::Project;
use crate::{Inputs, Problem, Setup, local};

/// Each `{a,b}` in a pattern doubles the work.
const MOST_BRACES: usize = 8;

#[derive(Default)]
pub(crate) struct CabalProject {
    folder: PathBuf,
    /// Later ones override earlier ones.
    pub entries: Vec<Entry>,
    pub files: Vec<PathBuf>,
    pub problem: Option<Problem>,
}

impl CabalProject {
    /// With no platform, all branches of a conditional count.
    pub fn read(project: &Project, platform: Option<&Platform>, inputs: &Inputs) -> Self {
        let mut this = Self {
            folder: project.folder.clone(),
            ..Self::default()
        };
        if !inputs.is_file(&project.file) {
            this.entries = entries("packages: .").expect("it is well formed");
        }
        for suffix in ["", ".freeze", ".local"] {
            let file = PathBuf::from(format!("{}{suffix}", project.file.display()));
            if inputs.is_file(&file) {
                this.add(&file, platform, inputs);
            }
        }
        this
    }

    pub fn field(&self, name: &str) -> Option<String> {
        items(Entry::find(&self.entries, name)?).pop()
    }

    pub fn package_folders(&self, inputs: &Inputs) -> Vec<PathBuf> {
        let values =
            values(&self.entries, "packages").chain(values(&self.entries, "optional-packages"));
        let words = values
            .flat_map(arguments)
            .filter(|it| it.matches('{').count() <= MOST_BRACES);
        let mut folders = vec![];
        for word in words.flat_map(alternatives) {
            for pattern in word
                .split(',')
                .filter(|it| !it.is_empty() && !it.contains("**"))
            {
                for mut path in inputs.glob(&self.folder, pattern.trim_end_matches('/')) {
                    if path.extension().is_some_and(|it| it == "cabal") {
                        path.pop();
                    }
                    folders.push(local::normal(&path));
                }
            }
        }
        folders.retain(|it| local::is_package(it, inputs));
        folders
    }

    pub fn databases(&self) -> Vec<PathBuf> {
        let names = values(&self.entries, "package-dbs").flat_map(items);
        let paths = names.filter(|it| !["clear", "global", "user"].contains(&it.as_str()));
        paths
            .map(|it| local::normal(&self.folder.join(it)))
            .collect()
    }

    /// Adds flags and `ghc-options`, from the most general setting to the most particular.
    pub fn apply(&self, config: &[Entry], local: &BTreeSet<String>, setup: &mut Setup) {
        let sections = |name| self.entries.iter().filter(move |it| it.is_section(name));
        let (general, particular): (Vec<_>, Vec<_>) =
            sections("package").partition(|it| it.value == "*");
        let defaults = config
            .iter()
            .filter(|it| it.is_section("program-default-options"));
        for section in defaults
            .chain(general.clone())
            .chain(sections("program-options"))
            .chain(particular.clone())
        {
            let package = if section.name == "package" {
                &section.value
            } else {
                "*"
            };
            for option in values(section.inside(), "ghc-options").flat_map(options) {
                setup
                    .ghc_flags
                    .entry(package.into())
                    .or_default()
                    .push(option);
            }
        }
        let mut set = |package: &str, choices: &str| {
            for choice in items(choices) {
                let name = choice.trim_start_matches(['+', '-']).to_lowercase();
                setup
                    .flags
                    .entry(package.into())
                    .or_default()
                    .insert(name, !choice.starts_with('-'));
            }
        };
        for entries in general
            .iter()
            .map(|it| it.inside())
            .chain([&self.entries[..]])
        {
            for choices in values(entries, "flags") {
                local.iter().for_each(|package| set(package, choices));
            }
        }
        for section in particular {
            values(section.inside(), "flags").for_each(|it| set(&section.value, it));
        }
        for constraint in values(&self.entries, "constraints").flat_map(|it| it.split(',')) {
            let (package, choices) = constraint
                .trim()
                .split_once(char::is_whitespace)
                .unwrap_or_default();
            let choices = choices.trim();
            let is_flags = choices.starts_with(|it: char| it.is_alphabetic() || "+-".contains(it))
                && !["installed", "source", "test", "bench", "-any", "-none"].contains(&choices);
            if is_flags {
                set(package.trim_start_matches("any."), choices);
            }
        }
    }

    fn add(&mut self, file: &Path, platform: Option<&Platform>, inputs: &Inputs) {
        if self.files.iter().any(|it| it == file) {
            return;
        }
        self.files.push(file.into());
        let text = inputs
            .read(file)
            .ok_or_else(|| ParseError::new("it is not a file on this machine"));
        match text.and_then(|it| settle_conditionals(&entries(&it)?, platform)) {
            Err(error) => self.problem = Some(Problem::unreadable(file, error)),
            Ok(entries) => {
                for entry in entries {
                    if entry.is_field("import") {
                        self.add(
                            &local::normal(&file.with_file_name(&entry.value)),
                            platform,
                            inputs,
                        );
                    }
                    self.entries.push(entry);
                }
            }
        }
    }
}

fn values<'a>(entries: &'a [Entry], name: &'a str) -> impl Iterator<Item = &'a str> {
    entries
        .iter()
        .filter(move |it| it.is_field(name))
        .map(|it| it.value.as_str())
}

/// Writes out each `{a,b}`.
fn alternatives(pattern: String) -> Vec<String> {
    let innermost = pattern
        .split_once('}')
        .and_then(|(left, after)| Some((left.rsplit_once('{')?, after)));
    let Some(((before, choices), after)) = innermost else {
        return vec![pattern];
    };
    choices
        .split(',')
        .flat_map(|it| alternatives(format!("{before}{it}{after}")))
        .collect()
}

/// Here, unlike in a `.cabal` file, a quote may open in the middle of a word.
fn options(value: &str) -> Vec<String> {
    let (mut words, mut is_quoted) = (vec![String::new()], false);
    let mut letters = value.chars().peekable();
    while let Some(letter) = letters.next() {
        let word = words.last_mut().expect("it starts with one");
        match letter {
            '"' => is_quoted = !is_quoted,
            '\\' if is_quoted && letters.next_if_eq(&'"').is_some() => word.push('"'),
            _ if letter.is_whitespace() && !is_quoted => words.push(String::new()),
            _ => word.push(letter),
        }
    }
    words.retain(|it| !it.is_empty());
    words
}
