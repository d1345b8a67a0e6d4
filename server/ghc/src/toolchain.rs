//! Finds the user's GHC.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde::{Deserialize, Serialize};

use crate::Error;

const SUPPORTED_SERIES: [&str; 7] = ["9.0", "9.2", "9.4", "9.6", "9.8", "9.10", "9.12"];
/// The worker was written for the others without having been compiled on them.
const TRIED_SERIES: [&str; 3] = ["9.0", "9.6", "9.10"];

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Toolchain {
    pub program: PathBuf,
    pub version: String,
    /// Of this very build of GHC, which its version alone does not identify.
    pub identity: String,
    pub libraries: PathBuf,
    pub package_database: PathBuf,
    pub(crate) dynamic: bool,
}

impl Toolchain {
    pub fn find() -> Result<Self, Error> {
        let program = which::which("ghc")
            .map_err(|_| Error::Setup(format!("`ghc` was not found on PATH. {}", advice())))?;
        Self::at(program)
    }

    /// The first GHC in `folders` that is of that version, or of that series, as with `9.6`.
    pub fn find_version(version: &str, folders: &[PathBuf]) -> Result<Self, Error> {
        if !is_supported(version) {
            return Err(unsupported(&format!("GHC {version} is wanted")));
        }
        let programs = Self::candidates(version, folders).filter(|it| it.is_file());
        let mut found = programs.flat_map(Self::at);
        found
            .find(|it| is_in_series(&it.version, version))
            .ok_or_else(|| {
                Error::Setup(format!(
                    "GHC {version} was not found. Run `ghcup install ghc {version}`."
                ))
            })
    }

    /// The files that `find_version` looks at.
    pub fn candidates(version: &str, folders: &[PathBuf]) -> impl Iterator<Item = PathBuf> {
        folders
            .iter()
            .flat_map(move |it| [it.join("ghc"), it.join(format!("ghc-{version}"))])
    }

    /// What a sandbox must let be read for this GHC and its tools to run.
    pub fn readable(&self) -> Vec<PathBuf> {
        let mut paths = vec![self.libraries.clone(), self.package_database.clone()];
        // The wrapper scripts of `ghc` and `ghc-pkg` lie together.
        let program = fs::canonicalize(&self.program).ok();
        paths.extend(
            program
                .as_deref()
                .and_then(Path::parent)
                .map(Path::to_owned),
        );
        // Since 9.4, LibDir is `ghc-X.Y.Z/lib`, and the real programs are beside it.
        if let Some(parent) = self
            .libraries
            .parent()
            .filter(|_| self.libraries.ends_with("lib"))
        {
            let is_ghcs_own = parent
                .file_name()
                .is_some_and(|it| it.as_encoded_bytes().starts_with(b"ghc"));
            paths.push(if is_ghcs_own {
                parent.into()
            } else {
                parent.join("bin")
            });
        }
        paths
    }

    fn at(program: PathBuf) -> Result<Self, Error> {
        let unusable = |cause: String| {
            Error::Setup(format!(
                "`{} --info` failed: {cause}. {}",
                program.display(),
                advice()
            ))
        };
        let output = Command::new(&program)
            .arg("--info")
            .stdin(Stdio::null())
            .output();
        let output = output.map_err(|error| unusable(error.to_string()))?;
        let info = String::from_utf8_lossy(&output.stdout);
        let field = |key: &str| {
            let value = info
                .split_once(&format!("(\"{key}\",\""))
                .and_then(|it| it.1.split_once('"'));
            value.map(|it| it.0).ok_or_else(|| {
                let stderr = String::from_utf8_lossy(&output.stderr);
                unusable(
                    format!("it gave no {key:?} {}", stderr.trim())
                        .trim()
                        .to_owned(),
                )
            })
        };
        let version = field("Project version")?.to_owned();
        if !is_supported(&version) {
            return Err(unsupported(&format!(
                "{} is GHC {version}",
                program.display()
            )));
        }
        let libraries = PathBuf::from(field("LibDir")?);
        let installed = fs::metadata(libraries.join("settings"))
            .and_then(|it| it.modified())
            .ok();
        let identity = blake3::hash(format!("{info}{installed:?}").as_bytes());
        Ok(Self {
            identity: identity.to_hex().to_string(),
            package_database: field("Global Package DB")?.into(),
            dynamic: field("GHC Dynamic")? == "YES",
            program,
            version,
            libraries,
        })
    }
}

fn is_in_series(version: &str, series: &str) -> bool {
    format!("{version}.").starts_with(&format!("{series}."))
}

fn is_supported(version: &str) -> bool {
    SUPPORTED_SERIES.iter().any(|it| is_in_series(version, it))
}

/// What to add when the worker does not compile on a version that it has never been run on.
pub(crate) fn untried_warning(version: &str) -> Option<String> {
    let [oldest, middle, newest] = TRIED_SERIES;
    let is_tried = TRIED_SERIES.iter().any(|it| is_in_series(version, it));
    (!is_tried).then(|| {
        format!(
            "samewise has never been run with GHC {version}, so the fault is likely its own. Please \
             report it, and use GHC {oldest}, {middle} or {newest} until it is fixed."
        )
    })
}

fn unsupported(found: &str) -> Error {
    let [first, .., last] = SUPPORTED_SERIES;
    Error::Setup(format!(
        "{found}, and samewise works with GHC {first} to {last}. {}",
        advice()
    ))
}

fn advice() -> &'static str {
    "On Debian 12 or later, run `sudo apt-get install ghc`. Elsewhere, get GHCup from \
     https://www.haskell.org/ghcup/ and run `ghcup install ghc 9.6 --set`."
}
