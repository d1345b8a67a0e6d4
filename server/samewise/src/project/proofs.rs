//! The folders that hold modules for Liquid Haskell, one for each change.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use samewise_check::{Change, Finding, may_be_supplied, proof_file};

use super::files;

/// At the top of a repository.
pub const FOLDER_NAME: &str = ".samewise-proofs";

pub fn is_proof(path: &Path) -> bool {
    path.parent().is_some_and(|it| it.ends_with(FOLDER_NAME))
}

/// The proofs of these changes, by file name. `buffer` gives a file's text if an editor has it.
pub fn supplied<'a>(
    folder: &Path,
    findings: impl IntoIterator<Item = &'a Finding>,
    buffer: impl Fn(&Path) -> Option<String>,
) -> anyhow::Result<BTreeMap<String, String>> {
    let mut found = BTreeMap::new();
    for Finding {
        function, change, ..
    } in findings
    {
        let name = match change {
            Change::Checked(checked) if may_be_supplied(checked) => proof_file(function, checked),
            _ => continue,
        };
        let path = folder.join(&name);
        match buffer(&path).map_or_else(|| files::read(&path), Ok) {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            text => {
                let text = text.with_context(|| format!("cannot read {}", path.display()))?;
                found.insert(name, text);
            }
        }
    }
    Ok(found)
}

/// Tells each finding which of these files is about it.
pub fn note_paths(findings: &mut [Finding], paths: &[PathBuf]) {
    for finding in findings.iter_mut().filter(|_| !paths.is_empty()) {
        if let Change::Checked(checked) = &mut finding.change {
            let name = proof_file(&finding.function, checked);
            let path = paths.iter().find(|it| it.ends_with(&name));
            checked.proof_path = path.map(|it| it.display().to_string());
        }
    }
}

pub fn has_opinion(finding: &Finding) -> bool {
    matches!(&finding.change, Change::Checked(it) if it.liquid.is_some())
}

/// A file that is there already is left alone, as it may hold somebody's work.
pub fn write(folder: &Path, name: &str, text: &str) -> anyhow::Result<PathBuf> {
    let path = folder.join(name);
    let file = fs::create_dir_all(folder).map(|()| File::create_new(&path));
    match file {
        Ok(Err(error)) if error.kind() == ErrorKind::AlreadyExists => Ok(()),
        file => file
            .flatten()
            .and_then(|mut it| it.write_all(text.as_bytes())),
    }
    .with_context(|| format!("cannot write {}", path.display()))?;
    Ok(path)
}
