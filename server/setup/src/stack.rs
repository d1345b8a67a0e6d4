//! Finds what stack has built. Stack itself is never run, since it rewrites files in the project.

use std::path::PathBuf;

use samewise_ghc::Error;

use crate::database::Database;
use crate::installed::Installed;
use crate::root::Project;
use crate::stack_project::StackProject;
use crate::{Inputs, ProjectFile, Setup, compiler, local};

/// Both databases are in `<platform>/<hash of the snapshot and options>/<GHC version>`.
struct Build {
    ghc_version: String,
    snapshot: PathBuf,
    local: PathBuf,
}

pub(crate) fn discover(project: &Project, inputs: &Inputs) -> Result<(Setup, Installed), Error> {
    let settings = StackProject::read(project, inputs);
    let build = latest_build(&settings, inputs);
    let wanted = build.as_ref().map(|it| it.ghc_version.clone());
    let wanted = wanted.as_deref().or(settings.ghc_version());
    // Packages built by one installation do not load in another, even of the same version.
    let own = wanted
        .filter(|_| !settings.system_ghc)
        .map(|it| compiler_folders(it, inputs));
    let mut setup = compiler::bare_setup(wanted, &own.unwrap_or_default(), inputs)?;
    setup.source = "stack.yaml and the package files alone".into();
    setup.install_command = "stack build --only-dependencies".into();
    settings.apply(&mut setup);
    setup.problems.extend(settings.problem.clone());
    let mut installed = Installed::global(&setup.environment.toolchain, inputs);
    let mut manifests = local::manifests(&settings.package_folders(), inputs);
    let own_packages = local::names(&manifests);
    setup.project_file = ProjectFile::read(&project.file, own_packages.clone(), inputs);
    manifests.extend(local::manifests(
        &settings.dependency_folders(inputs),
        inputs,
    ));
    if let Some(build) = build.filter(|it| it.ghc_version == setup.environment.toolchain.version) {
        setup.source = "stack's build".into();
        let local = Database::read(&build.local, inputs).map(|it| it.distrusted(&project.folder));
        for mut database in Database::read(&build.snapshot, inputs)
            .into_iter()
            .chain(local)
        {
            // A built copy of the project's own code is of neither revision.
            database
                .units
                .retain(|it| !own_packages.contains(&it.package));
            installed
                .planned
                .extend(database.units.iter().map(|it| it.id.clone()));
            installed.add(database);
        }
        if settings.problem.is_none() {
            setup.foreign = &installed.packages() - &local::names(&manifests);
        }
    }
    if setup.problems.is_empty() {
        setup
            .problems
            .extend(local::missing_dependencies(&manifests, &installed, &setup));
    }
    Ok((setup, installed))
}

pub(crate) fn compiler_folders(version: &str, inputs: &Inputs) -> Vec<PathBuf> {
    inputs.glob(
        &stack_root(inputs),
        &format!("programs/*/ghc*-{version}*/bin"),
    )
}

fn stack_root(inputs: &Inputs) -> PathBuf {
    match (inputs.variable("STACK_ROOT"), inputs.variable("STACK_XDG")) {
        (None, Some(_)) => inputs.folder("XDG_DATA_HOME", ".local/share").join("stack"),
        _ => inputs.folder("STACK_ROOT", ".stack"),
    }
}

/// Only stack can work out the hash, so the build that changed last is taken.
fn latest_build(settings: &StackProject, inputs: &Inputs) -> Option<Build> {
    let install = settings.work_folder(inputs).join("install");
    let builds = inputs
        .glob(&install, "*/*/*/pkgdb")
        .into_iter()
        .filter_map(|local| {
            let version = compiler::version_in(local.parent()?.file_name()?.to_str()?)?;
            let build = Build {
                ghc_version: version.into(),
                snapshot: stack_root(inputs)
                    .join("snapshots")
                    .join(local.strip_prefix(&install).ok()?),
                local,
            };
            let changed = |database: &PathBuf| inputs.modified(&database.join("package.cache"));
            // Other projects share the snapshot, so its time says nothing about this one.
            changed(&build.snapshot)?;
            Some((changed(&build.local), build))
        });
    let fitting = builds.filter(|it| {
        settings
            .ghc_version()
            .is_none_or(|wanted| wanted == it.1.ghc_version)
    });
    fitting.max_by_key(|it| it.0).map(|it| it.1)
}
