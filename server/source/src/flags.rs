//! The flags that a component's modules are compiled with.

use samewise_package::Dependency;

const PREFIXES: [&str; 11] = [
    "-X",
    "-D",
    "-U",
    "-optP",
    "-optF",
    "-pgmF",
    "-fplugin",
    "-freduction-depth",
    "-fconstraint-solver-iterations",
    "-fglasgow-exts",
    "-cpp",
];
const TAKING_A_VALUE: [&str; 9] = [
    "-main-is",
    "-pgmF",
    "-optF",
    "-optP",
    "-fplugin",
    "-fplugin-opt",
    "-package",
    "-package-id",
    "-hide-package",
];

/// Those that bear on what code means. Warnings, optimisation and linking do not.
pub(crate) fn meaningful<'a>(flags: impl IntoIterator<Item = &'a String>) -> Vec<String> {
    let (mut flags, mut kept) = (flags.into_iter(), vec![]);
    while let Some(flag) = flags.next() {
        if TAKING_A_VALUE.contains(&flag.as_str()) {
            kept.extend(
                flags
                    .next()
                    .into_iter()
                    .flat_map(|value| [flag.clone(), value.clone()]),
            );
        } else if matches!(flag.as_str(), "-F" | "-hide-all-packages")
            || flag.starts_with("-package=")
            || flag.starts_with("-package-id=")
            || PREFIXES.iter().any(|it| flag.starts_with(it))
        {
            kept.push(flag.clone());
        }
    }
    kept
}

/// `-hide-modules` is the worker's own flag: GHC can only be told which modules to show.
pub(crate) fn exposing(dependency: &Dependency, unit: &str) -> Vec<String> {
    match &dependency.only {
        Some(only) => {
            let modules = Vec::from_iter(only.iter().map(|(from, to)| format!("{from} as {to}")));
            vec![
                "-package-id".into(),
                format!("{unit} ({})", modules.join(", ")),
            ]
        }
        None if dependency.hidden.is_empty() => vec!["-package-id".into(), unit.into()],
        None => vec![format!(
            "-hide-modules {unit} {}",
            dependency.hidden.join(" ")
        )],
    }
}

/// GHC defines these for installed packages alone.
pub(crate) fn version_macros(package: &str, version: &str) -> [String; 2] {
    let name = package.replace('-', "_");
    let mut parts = version.split('.');
    let [a, b, c] = [(); 3].map(|()| parts.next().unwrap_or("0"));
    [
        format!("-optP-DVERSION_{name}=\"{version}\""),
        format!(
            "-optP-DMIN_VERSION_{name}(x,y,z)=((x)<{a}||(x)=={a}&&(y)<{b}||(x)=={a}&&(y)=={b}&&(z)<={c})"
        ),
    ]
}
