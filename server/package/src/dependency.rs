//! The clauses of `build-depends`, `mixins` and `reexported-modules`.

use crate::condition::is_version_range;
use crate::words::clauses;
use crate::{Dependency, Reexport};

/// One for each library that the clause names.
pub(crate) fn dependencies(clause: &str) -> Option<Vec<Dependency>> {
    let (libraries, range) = libraries(clause)?;
    (range.is_empty() || is_version_range(range)).then_some(libraries)
}

pub(crate) fn mixin(clause: &str) -> Option<Dependency> {
    let (mut libraries, rest) = libraries(clause)?;
    let mut mixin = libraries.pop()?;
    if let Some(list) = rest.strip_prefix("hiding") {
        mixin.hidden = bracketed(list)?.map(str::to_owned).collect();
    } else if let Some(list) = bracketed(rest) {
        mixin.only = Some(list.map(renaming).collect::<Option<_>>()?);
    } else if !rest.is_empty() && !rest.starts_with("requires") {
        return None;
    }
    Some(mixin)
}

pub(crate) fn reexport(clause: &str) -> Option<Reexport> {
    let (package, modules) = clause.split_once(':').unzip();
    let (original, name) = renaming(modules.unwrap_or(clause))?;
    Some(Reexport {
        package: package.map(|it| it.trim().to_owned()),
        original,
        name,
    })
}

/// Reads `package`, `package:library` or `package:{a, b}`, and gives what follows.
pub(crate) fn libraries(clause: &str) -> Option<(Vec<Dependency>, &str)> {
    let (package, rest) = name(clause)?;
    let (names, rest) = match rest.strip_prefix(':').map(str::trim_start) {
        None => (package, rest),
        Some(rest) if rest.starts_with('{') => rest[1..].split_once('}')?,
        Some(rest) => name(rest)?,
    };
    let library = |name: &str| Dependency {
        package: package.to_owned(),
        library: (name != package).then(|| name.to_owned()),
        only: None,
        hidden: vec![],
    };
    Some((clauses(names).map(library).collect(), rest.trim()))
}

fn name(text: &str) -> Option<(&str, &str)> {
    let end = text.find(|it: char| !it.is_alphanumeric() && it != '-');
    let (name, rest) = text.split_at(end.unwrap_or(text.len()));
    name.starts_with(char::is_alphanumeric)
        .then_some((name, rest.trim_start()))
}

fn bracketed(text: &str) -> Option<impl Iterator<Item = &str>> {
    let (inside, _) = text.trim_start().strip_prefix('(')?.split_once(')')?;
    Some(clauses(inside))
}

fn renaming(text: &str) -> Option<(String, String)> {
    match Vec::from_iter(text.split_whitespace())[..] {
        [name] => Some((name.into(), name.into())),
        [original, "as", name] => Some((original.into(), name.into())),
        _ => None,
    }
}
