//! Turns `package.yaml` into the entries of the `.cabal` file that hpack would write.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use crate::dependency::libraries;
use crate::yaml::list;
use crate::{Entry, ParseError, entries, strings, yaml};

/// Marks a library whose modules hpack finds on disk. No `.cabal` file can spell this name.
pub(crate) const EXPOSES_EVERYTHING: &str = "exposes everything";

/// hpack's name, cabal's name, and what joins the values.
const LISTS: [(&str, &str, &str); 8] = [
    ("default-extensions", "default-extensions", " "),
    ("cpp-options", "cpp-options", " "),
    ("ghc-options", "ghc-options", " "),
    ("exposed-modules", "exposed-modules", " "),
    ("generated-exposed-modules", "exposed-modules", " "),
    ("other-modules", "other-modules", " "),
    ("generated-other-modules", "other-modules", " "),
    ("reexported-modules", "reexported-modules", ","),
];

pub fn is_generated_by_hpack(cabal_text: &str) -> bool {
    let is_notice = |it: &str| {
        it.starts_with("-- This file has been generated from ") && it.contains(" by hpack")
    };
    cabal_text.lines().take(10).any(is_notice)
}

pub(crate) fn translate(text: &str, folder_name: &str) -> Result<Vec<Entry>, ParseError> {
    /// Read apart, since as a number `1.10` would lose its zero.
    #[derive(Deserialize)]
    struct Identity {
        name: Option<String>,
        version: Option<String>,
    }
    let (package, identity): (Value, Identity) = (yaml(text)?, yaml(text)?);
    let name = identity.name.as_deref().unwrap_or(folder_name);
    refuse_defaults(&package)?;
    let mut file = vec![
        field("cabal-version", "3.0"),
        field("name", name),
        field("version", identity.version.as_deref().unwrap_or("0.0.0")),
    ];
    for (name, flag) in members(&package["flags"])? {
        let default = field("default", strings(&flag["default"])?.concat());
        file.push(section("flag", name, vec![default]));
    }
    let kinds = [
        ("library", Some(("library", "")), "internal-libraries"),
        ("executable", Some(("executable", name)), "executables"),
        ("test-suite", None, "tests"),
        ("benchmark", None, "benchmarks"),
    ];
    for (kind, single, several) in kinds {
        let single = single
            .map(|(key, name)| (name, &package[key]))
            .filter(|it| !it.1.is_null());
        for (title, own) in single.into_iter().chain(members(&package[several])?) {
            refuse_defaults(own)?;
            let mut body = vec![field("default-language", "Haskell2010")];
            if kind == "library" && own["exposed-modules"].is_null() {
                body.push(field(EXPOSES_EVERYTHING, ""));
            }
            if own["other-modules"].is_null() {
                body.push(field(
                    "other-modules",
                    format!("Paths_{}", name.replace('-', "_")),
                ));
            }
            body.extend(stanza(&[&package, own])?);
            apply_verbatim(&own["verbatim"], &mut body)?;
            file.push(section(kind, title, body));
        }
    }
    apply_verbatim(&package["verbatim"], &mut file)?;
    Ok(file)
}

fn refuse_defaults(value: &Value) -> Result<(), ParseError> {
    let message = "`defaults` is not supported, since it reads other files. Run hpack, and keep the .cabal file that it writes";
    list(&value["defaults"])
        .is_empty()
        .then_some(())
        .ok_or_else(|| ParseError::new(message))
}

/// Each layer adds to those before it.
fn stanza(layers: &[&Value]) -> Result<Vec<Entry>, ParseError> {
    let mut body = vec![];
    let mut mixins_by_dependency = BTreeMap::new();
    for layer in layers {
        members(layer)?;
        for (key, name, separator) in LISTS {
            body.push(field(name, strings(&layer[key])?.join(separator)));
        }
        for (key, name) in [
            ("source-dirs", "hs-source-dirs"),
            ("include-dirs", "include-dirs"),
        ] {
            body.extend(
                strings(&layer[key])?
                    .iter()
                    .map(|it| field(name, quoted(it))),
            );
        }
        if let Some(language) = layer.get("language") {
            let language = language.as_str().unwrap_or("Haskell98");
            body.push(field("default-language", language));
        }
        if let Some(main) = layer["main"].as_str() {
            body.extend(main_fields(main));
        }
        mixins_by_dependency.extend(dependencies(&layer["dependencies"])?);
        for conditional in list(&layer["when"]) {
            let condition = strings(&conditional["condition"])?.concat();
            let branch = conditional.get("then").unwrap_or(conditional);
            body.push(section("if", &condition, stanza(&[branch])?));
            if let Some(otherwise) = conditional.get("else") {
                body.push(section("else", "", stanza(&[otherwise])?));
            }
        }
    }
    let buildable = layers.iter().rev().find_map(|it| it["buildable"].as_bool());
    body.extend(buildable.map(|it| field("buildable", it.to_string())));
    for (name, mixins) in mixins_by_dependency {
        body.extend(
            mixins
                .iter()
                .map(|it| field("mixins", format!("{name} {it}"))),
        );
        body.push(field("build-depends", name));
    }
    Ok(body)
}

/// The mixins of each. Versions are left out, since they choose nothing here.
fn dependencies(value: &Value) -> Result<Vec<(String, Vec<String>)>, ParseError> {
    let named = match value {
        Value::Object(_) => members(value)?,
        _ => Vec::from_iter(
            list(value)
                .iter()
                .map(|it| (it.as_str().or(it["name"].as_str()).unwrap_or_default(), it)),
        ),
    };
    let one = |(text, details): (&str, &Value)| {
        let text = text.trim();
        let unnamed = || ParseError::new(format!("{details} is not a dependency"));
        let (_, range) = libraries(text).ok_or_else(unnamed)?;
        let name = text[..text.len() - range.len()].trim_end();
        Ok((name.to_owned(), strings(&details["mixin"])?))
    };
    named.into_iter().map(one).collect()
}

/// `main` is a file, a module or a function.
fn main_fields(main: &str) -> Vec<Entry> {
    let is_name = |it: &str| {
        it.chars()
            .all(|it| it.is_alphanumeric() || "_'".contains(it))
    };
    let is_module = |it: &str| {
        it.split('.')
            .all(|it| it.starts_with(char::is_uppercase) && is_name(it))
    };
    let module = match main.rsplit_once('.') {
        _ if is_module(main) => main,
        Some((module, last))
            if is_module(module) && is_name(last) && !["hs", "lhs"].contains(&last) =>
        {
            module
        }
        _ => return vec![field("main-is", quoted(main))],
    };
    vec![
        field("main-is", format!("{}.hs", module.replace('.', "/"))),
        field("ghc-options", format!("-main-is {main}")),
    ]
}

/// A string is added as it is. A mapping replaces fields, and null removes one.
fn apply_verbatim(verbatim: &Value, body: &mut Vec<Entry>) -> Result<(), ParseError> {
    for part in list(verbatim) {
        if let Some(text) = part.as_str() {
            body.extend(entries(text)?);
            continue;
        }
        for (name, value) in members(part)? {
            let name = name.to_lowercase();
            body.retain(|it| !it.is_field(&name));
            body.extend(strings(value)?.iter().map(|it| field(&name, it)));
        }
    }
    Ok(())
}

fn members(value: &Value) -> Result<Vec<(&str, &Value)>, ParseError> {
    match value {
        Value::Null => Ok(vec![]),
        Value::Object(map) => Ok(map.iter().map(|(key, it)| (key.as_str(), it)).collect()),
        other => Err(ParseError::new(format!("expected a mapping, not {other}"))),
    }
}

fn quoted(path: &str) -> String {
    format!("\"{}\"", path.replace('\\', "\\\\").replace('"', "\\\""))
}

fn field(name: &str, value: impl Into<String>) -> Entry {
    Entry {
        line: None,
        name: name.into(),
        value: value.into(),
        children: None,
    }
}

fn section(name: &str, heading: &str, children: Vec<Entry>) -> Entry {
    Entry {
        children: Some(children),
        ..field(name, heading)
    }
}
