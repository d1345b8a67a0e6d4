//! Chooses the GHC. A project can name a version, but never a program.

use std::path::PathBuf;

use samewise_ghc::{Environment, Error, Toolchain};
use samewise_package::Platform;

use crate::{Inputs, Problem, Setup, installed, stack};

/// A setup with only a compiler in it: the `wanted` version, or else the `ghc` on PATH.
pub(crate) fn bare_setup(
    wanted: Option<&str>,
    look_first: &[PathBuf],
    inputs: &Inputs,
) -> Result<Setup, Error> {
    let mut problems = vec![];
    let toolchain = match wanted.map(|it| by_version(it, look_first, inputs)) {
        None => on_path(inputs)?,
        Some(Ok(toolchain)) => toolchain,
        Some(Err(cause)) => {
            let Ok(toolchain) = on_path(inputs) else {
                return Err(cause);
            };
            let summary = format!(
                "The project's GHC cannot be used, so GHC {} stands in for it.",
                toolchain.version
            );
            problems.push(Problem {
                output: cause.to_string(),
                ..Problem::new(summary)
            });
            toolchain
        }
    };
    inputs.watch(&toolchain.libraries.join("settings"));
    let installed = inputs.modified(&toolchain.package_database.join("package.cache"));
    Ok(Setup {
        project_file: None,
        platform: Platform {
            ghc: numbers(&toolchain.version),
            os: std::env::consts::OS.into(),
            arch: std::env::consts::ARCH.into(),
        },
        environment: Environment {
            databases: vec![],
            preferred: vec![],
            hidden: vec![],
            readable: installed::outermost(toolchain.readable()),
            packages: blake3::hash(format!("{installed:?}").as_bytes()).to_string(),
            toolchain,
        },
        source: "plain GHC".into(),
        units: Default::default(),
        foreign: Default::default(),
        flags: Default::default(),
        ghc_flags: Default::default(),
        cradles: vec![],
        install_command: String::new(),
        problems,
        inputs: Inputs::default(),
    })
}

/// The version in a name such as `ghc-9.6.6` or `/opt/ghc/9.6.6/bin/ghc`.
pub(crate) fn version_in(name: &str) -> Option<&str> {
    let mut words = name.rsplit(['-', '/']);
    words.find(|word| word.contains('.') && word.split('.').all(|it| it.parse::<u32>().is_ok()))
}

pub(crate) fn numbers(version: &str) -> Vec<u32> {
    version.split('.').flat_map(str::parse).collect()
}

fn on_path(inputs: &Inputs) -> Result<Toolchain, Error> {
    inputs
        .search_path()
        .iter()
        .for_each(|it| inputs.watch(&it.join("ghc")));
    Toolchain::find()
}

fn by_version(version: &str, look_first: &[PathBuf], inputs: &Inputs) -> Result<Toolchain, Error> {
    let ghcup = [
        inputs
            .folder("GHCUP_INSTALL_BASE_PREFIX", "")
            .join(".ghcup"),
        inputs.folder("XDG_DATA_HOME", ".local/share").join("ghcup"),
    ];
    let mut folders = [look_first, &inputs.search_path()].concat();
    for ghcup in ghcup {
        folders.extend(
            inputs
                .glob(&ghcup, &format!("ghc/{version}*/bin"))
                .into_iter()
                .rev(),
        );
    }
    folders.extend(stack::compiler_folders(version, inputs));
    Toolchain::candidates(version, &folders).for_each(|it| inputs.watch(&it));
    Toolchain::find_version(version, &folders)
}
