//! `.samewise-accepted`: the changes of behaviour that the project has declared intended.

use std::collections::HashSet;
use std::fs::{self, Permissions};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail};
use serde::{Deserialize, Serialize};

use super::files;
use crate::json_lines;

pub const FILE_NAME: &str = ".samewise-accepted";
/// A change's id does not depend on the search. This much finds most counterexamples to record.
pub const BUDGET_FOR_ACCEPTING: Duration = Duration::from_millis(250);
const VERSION: u64 = 1;

#[derive(Debug, Serialize, Deserialize)]
pub struct Acceptance {
    version: u64,
    pub function: String,
    pub file: String,
    pub change: String,
    /// Shows whoever reviews the commit what was accepted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub call: Option<String>,
}

impl Acceptance {
    pub fn new(function: &str, file: &str, change: &str, call: Option<&str>) -> Self {
        let (function, file, change) = (function.into(), file.into(), change.into());
        Self {
            version: VERSION,
            function,
            file,
            change,
            call: call.map(str::to_owned),
        }
    }

    fn parse(line: &str) -> anyhow::Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        // The version comes first, since a later one may have other fields.
        match json_lines::parse::<Versioned>(line)?.version {
            VERSION => json_lines::parse(line),
            0 => bail!("there is no version 0"),
            newer => bail!("version {newer} needs a newer samewise; this one reads {VERSION}"),
        }
    }

    fn key(&self) -> [String; 3] {
        [&self.file, &self.function, &self.change].map(String::clone)
    }
}

pub struct AcceptedFile {
    root: PathBuf,
    /// Each line's key and its very text, which may have fields that we do not know.
    lines: Vec<([String; 3], String)>,
}

impl AcceptedFile {
    pub fn read(root: &Path) -> anyhow::Result<Self> {
        let path = root.join(FILE_NAME);
        let text = match files::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
            text => text.with_context(|| format!("cannot read {}", path.display()))?,
        };
        let lines = json_lines::numbered(&text).map(|(number, line)| {
            let acceptance = Acceptance::parse(line);
            let acceptance = acceptance.with_context(|| format!("{}:{number}", path.display()))?;
            Ok((acceptance.key(), line.to_owned()))
        });
        Ok(Self {
            root: root.to_owned(),
            lines: lines.collect::<anyhow::Result<_>>()?,
        })
    }

    pub fn changes(&self) -> HashSet<String> {
        self.lines
            .iter()
            .map(|([_, _, change], _)| change.clone())
            .collect()
    }

    pub fn add(&mut self, acceptance: &Acceptance) {
        let key = acceptance.key();
        if !self.lines.iter().any(|(known, _)| *known == key) {
            self.lines.push((key, json_lines::format(acceptance)));
        }
    }

    /// Sorted, so that two branches seldom add lines at the same place.
    pub fn write(mut self) -> anyhow::Result<()> {
        self.lines.sort();
        let path = self.root.join(FILE_NAME);
        self.replace(&path)
            .with_context(|| format!("cannot write {}", path.display()))
    }

    fn replace(&self, path: &Path) -> io::Result<()> {
        // As for any new file, the umask decides. A temporary file would be private.
        let mut draft = (tempfile::Builder::new().prefix(FILE_NAME))
            .permissions(Permissions::from_mode(0o666))
            .tempfile_in(&self.root)?;
        if let Ok(present) = fs::metadata(path) {
            draft.as_file().set_permissions(present.permissions())?;
        }
        self.lines
            .iter()
            .try_for_each(|(_, line)| writeln!(draft, "{line}"))?;
        draft.as_file().sync_all()?;
        draft.persist(path)?;
        Ok(())
    }
}
