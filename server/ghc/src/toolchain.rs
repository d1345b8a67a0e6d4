//! Finds the user's GHC.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};

use crate::Error;

const SUPPORTED_SERIES: &str = "9.0.";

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
        if !version.starts_with(SUPPORTED_SERIES) {
            let found = program.display();
            return Err(Error::Setup(format!(
                "{found} is GHC {version}, and samewise works with GHC {SUPPORTED_SERIES}x. {}",
                advice()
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

pub fn cache_folder() -> Result<PathBuf, Error> {
    let folder = match std::env::var_os("SAMEWISE_HOME").filter(|home| !home.is_empty()) {
        Some(home) => PathBuf::from(home).join("cache"),
        None => etcetera::choose_base_strategy()
            .map_err(|_| Error::Setup("there is no home folder. Set SAMEWISE_HOME.".into()))?
            .cache_dir()
            .join("samewise"),
    };
    Ok(std::path::absolute(folder)?)
}

fn advice() -> &'static str {
    "On Debian 12, run `sudo apt-get install ghc`. Elsewhere, get GHCup from \
     https://www.haskell.org/ghcup/ and run `ghcup install ghc 9.0.2 --set`."
}
