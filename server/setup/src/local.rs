//! The packages whose source is in the project.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use samewise_package::{Kind, Manifest, is_generated_by_hpack};

use crate::installed::Installed;
use crate::{Inputs, Problem, Setup};

pub(crate) fn cabal_files(folder: &Path, inputs: &Inputs) -> Vec<PathBuf> {
    inputs.glob(folder, "*.cabal")
}

pub(crate) fn is_package(folder: &Path, inputs: &Inputs) -> bool {
    !cabal_files(folder, inputs).is_empty() || inputs.is_file(&folder.join("package.yaml"))
}

/// Those that cannot be read are left out.
pub(crate) fn manifests(folders: &[PathBuf], inputs: &Inputs) -> Vec<Manifest> {
    let manifest = |folder: &PathBuf| {
        let cabal = cabal_files(folder, inputs)
            .iter()
            .find_map(|it| inputs.read(it));
        match inputs.read(&folder.join("package.yaml")) {
            Some(text) if cabal.as_deref().is_none_or(is_generated_by_hpack) => {
                Manifest::hpack(&text, &folder.file_name()?.to_string_lossy()).ok()
            }
            _ => None,
        }
        .or_else(|| Manifest::cabal(&cabal?).ok())
    };
    folders.iter().filter_map(manifest).collect()
}

pub(crate) fn names(manifests: &[Manifest]) -> BTreeSet<String> {
    manifests.iter().map(|it| it.name().to_owned()).collect()
}

/// For where no build tool has said what is missing. Tests are often left unbuilt on purpose.
pub(crate) fn missing_dependencies(
    manifests: &[Manifest],
    installed: &Installed,
    setup: &Setup,
) -> Option<Problem> {
    let components = manifests.iter().flat_map(|manifest| {
        let flags = setup
            .flags
            .get(manifest.name())
            .cloned()
            .unwrap_or_default();
        manifest.components(&setup.platform, &flags)
    });
    let built = components.filter(|it| it.buildable && it.kind <= Kind::Executable);
    let wanted = BTreeSet::from_iter(built.flat_map(|it| it.dependencies).map(|it| it.package));
    unbuilt(
        &(&wanted - &installed.packages()) - &names(manifests),
        setup,
    )
}

pub(crate) fn unbuilt(packages: BTreeSet<String>, setup: &Setup) -> Option<Problem> {
    (!packages.is_empty()).then(|| Problem {
        output: format!("Missing: {}", Vec::from_iter(packages).join(", ")),
        ..Problem::new(format!(
            "Some dependencies are not built, so only what is installed is used: run `{}`.",
            setup.install_command
        ))
    })
}

/// Without `.` and `..`. It asks nothing of the disk, since the path may be of a deleted file.
pub(crate) fn normal(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in path.components() {
        if part != Component::ParentDir || !normal.pop() {
            normal.push(part);
        }
    }
    normal
}
