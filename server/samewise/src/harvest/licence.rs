//! The licence that a module's project states for it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use samewise_source::{Files, Source, is_manifest};

const LONGEST_NAME: usize = 80;

/// From the module, or else from the nearest package description or licence file above it.
pub fn of(module: &Source, paths: &BTreeSet<PathBuf>, files: &mut dyn Files) -> Option<String> {
    let in_folder = |folder: &Path| {
        let beside = || paths.iter().filter(move |it| it.parent() == Some(folder));
        let is_licence = |it: &&PathBuf| {
            let stem = it.file_stem().unwrap_or_default();
            ["LICENSE", "LICENCE", "COPYING"]
                .iter()
                .any(|it| stem.eq_ignore_ascii_case(it))
        };
        let mut manifests = beside().filter(|it| is_manifest(it));
        (manifests.find_map(|it| field(&files.read(it)?.text(), "license:"))).or_else(|| {
            beside()
                .filter(is_licence)
                .find_map(|it| title(&files.read(it)?.text()))
        })
    };
    let marked = module.text.split_once("SPDX-License-Identifier:");
    (marked.and_then(|it| name(it.1.lines().next()?.trim_end().trim_end_matches("-}"))))
        .or_else(|| module.path.ancestors().skip(1).find_map(in_folder))
}

fn field(text: &str, key: &str) -> Option<String> {
    let mut lines = text.lines().filter_map(|it| it.split_at_checked(key.len()));
    name(lines.find(|it| it.0.eq_ignore_ascii_case(key))?.1)
}

/// Many such files begin with a copyright line, which names no licence.
fn title(text: &str) -> Option<String> {
    let first = text
        .trim_start_matches('\u{feff}')
        .lines()
        .find(|it| !it.trim().is_empty())?;
    name(first.trim_start_matches('#')).filter(|it| it.to_lowercase().contains("licen"))
}

fn name(text: &str) -> Option<String> {
    let name = text.trim().trim_matches(['"', '\'']);
    (1..=LONGEST_NAME)
        .contains(&name.len())
        .then(|| name.into())
}
