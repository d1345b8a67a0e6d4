//! Finds the best plan to be had for a cabal project, and the store that holds its units.

use std::collections::BTreeSet;
use std::path::PathBuf;

use samewise_ghc::{Cancel, Error, Toolchain};
use samewise_package::Entry;

use crate::cabal_home::CabalHome;
use crate::cabal_project::CabalProject;
use crate::database::Database;
use crate::dry_run::{self, DryRun};
use crate::installed::Installed;
use crate::plan::Plan;
use crate::root::Project;
use crate::{Inputs, Problem, ProjectFile, Setup, compiler, local};

pub(crate) fn discover(
    project: &Project,
    inputs: &Inputs,
    cancel: &Cancel,
) -> Result<(Setup, Installed), Error> {
    let home = CabalHome::find(inputs);
    let outline = CabalProject::read(project, None, inputs);
    let (own_plan, is_fresh) = own_plan(project, &outline, &home, inputs);
    let mut setup = bare_setup(own_plan.as_ref(), is_fresh, &outline, &home, inputs)?;
    setup.install_command = "cabal build all --only-dependencies".into();
    let toolchain = setup.environment.toolchain.clone();
    let own_plan = own_plan.filter(|it| it.ghc_version() == Some(&toolchain.version));

    let settings = CabalProject::read(project, Some(&setup.platform), inputs);
    let mut installed = Installed::global(&toolchain, inputs);
    for database in settings.databases() {
        installed.add_named(&database, &project.folder, inputs, &mut setup.problems);
    }
    let stores = stores(project, &settings, &home, &toolchain, &installed, inputs);
    let is_built = |plan: &Plan| {
        let is_stored = |id| stores.iter().flat_map(|it| &it.units).any(|it| it.id == id);
        plan.dependencies()
            .iter()
            .all(|it| it.is_in_place() || installed.has(&it.id) || is_stored(&*it.id))
    };
    let (plan, source, failure) = match own_plan {
        Some(plan) if is_fresh => (Some(plan), "cabal's plan", None),
        stale => {
            let dry_run = DryRun::new(project, &settings, &home, &toolchain, inputs);
            match dry_run
                .map(|it| new_plan(&it, is_built, cancel))
                .transpose()?
            {
                Some(Ok(plan)) => (Some(plan), "cabal's plan", None),
                failed => {
                    let source = if stale.is_some() {
                        "cabal's last plan"
                    } else {
                        "the .cabal file alone"
                    };
                    (stale, source, failed.and_then(Result::err))
                }
            }
        }
    };
    setup.source = source.into();

    let manifests = local::manifests(&settings.package_folders(inputs), inputs);
    let unbuilt = plan.map(|it| follow(&it, stores, &mut installed, &mut setup));
    // Another revision may have another default.
    for manifest in &manifests {
        let planned = setup.flags.entry(manifest.name().into()).or_default();
        planned.retain(|name, on| manifest.default_of(name) != Some(*on));
    }
    setup.project_file = ProjectFile::read(&project.file, local::names(&manifests), inputs);
    settings.apply(&home.config, &local::names(&manifests), &mut setup);
    // One fault causes the next, so only the first is told.
    let problem = failure.map(|output| Problem {
        summary: format!("Cabal could not make a plan, so {source} is used."),
        command: Some(format!("cabal {}", dry_run::ARGUMENTS.join(" "))),
        output,
    });
    setup
        .problems
        .extend(problem.or(settings.problem).or_else(|| match unbuilt {
            Some(packages) => local::unbuilt(packages, &setup),
            None => local::missing_dependencies(&manifests, &installed, &setup),
        }));
    Ok((setup, installed))
}

/// The plan of the user's last build, and whether it is newer than all that it was made from.
fn own_plan(
    project: &Project,
    settings: &CabalProject,
    home: &CabalHome,
    inputs: &Inputs,
) -> (Option<Plan>, bool) {
    let file = project.folder.join("dist-newstyle/cache/plan.json");
    let plan = inputs.read(&file).and_then(|it| Plan::parse(&it));
    let packages = settings.package_folders(inputs);
    let mut sources = Vec::from_iter(
        packages
            .iter()
            .flat_map(|it| local::cabal_files(it, inputs)),
    );
    sources.extend(settings.files.iter().chain([&home.config_file]).cloned());
    let changed = sources.iter().map(|it| inputs.modified(it)).max().flatten();
    let is_fresh = plan.is_some() && changed < inputs.modified(&file);
    (plan, is_fresh)
}

fn bare_setup(
    plan: Option<&Plan>,
    is_fresh: bool,
    settings: &CabalProject,
    home: &CabalHome,
    inputs: &Inputs,
) -> Result<Setup, Error> {
    let configured = ["with-compiler", "with-ghc"]
        .iter()
        .find_map(|it| settings.field(it));
    let configured = configured
        .as_deref()
        .or(Entry::find(&home.config, "with-compiler"))
        .filter(|it| *it != "ghc");
    let (named, planned) = (
        configured.and_then(compiler::version_in),
        plan.and_then(Plan::ghc_version),
    );
    // Even an old plan tells which GHC the user gave on cabal's command line.
    let wanted = if is_fresh {
        planned.or(named)
    } else {
        named.or(planned)
    };
    let mut setup = compiler::bare_setup(wanted, &[], inputs)?;
    if !is_fresh && named.is_none() {
        // That GHC may since have been replaced, which is no fault.
        setup.problems.clear();
    }
    if let (Some(program), None) = (configured, wanted) {
        setup.problems.push(Problem::new(format!(
            "`with-compiler: {program}` names a program and no version, so the `ghc` on PATH is used."
        )));
    }
    Ok(setup)
}

/// Tests and benchmarks are left out if with them the plan fails, or is not the one that was built.
fn new_plan(
    dry_run: &DryRun,
    is_built: impl Fn(&Plan) -> bool,
    cancel: &Cancel,
) -> Result<Result<Plan, String>, Error> {
    let plan = dry_run.plan(true, cancel).and_then(|full| match full {
        Ok(plan) if is_built(&plan) => Ok(Ok(plan)),
        _ => dry_run.plan(false, cancel),
    });
    plan.or_else(|error| cancel.proceed().map(|()| Err(error.to_string())))
}

fn stores(
    project: &Project,
    settings: &CabalProject,
    home: &CabalHome,
    toolchain: &Toolchain,
    global: &Installed,
    inputs: &Inputs,
) -> Vec<Database> {
    // Since cabal 3.12 the name ends in GHC's ABI tag, just as the id of the `ghc` library does.
    let tagged = global
        .units()
        .filter(|it| it.name == "ghc")
        .map(|it| it.id.clone());
    let names = BTreeSet::from_iter(tagged.chain([format!("ghc-{}", toolchain.version)]));
    let databases = |store: &PathBuf| {
        let paths = names.iter().map(|it| store.join(it).join("package.db"));
        Vec::from_iter(paths.filter_map(|it| Database::read(&it, inputs)))
    };
    match settings.field("store-dir") {
        None => home.stores.iter().flat_map(databases).collect(),
        Some(store) => {
            let named = databases(&local::normal(&project.folder.join(store)));
            named
                .into_iter()
                .map(|it| it.distrusted(&project.folder))
                .collect()
        }
    }
}

/// Gives the packages that are planned but not built.
fn follow(
    plan: &Plan,
    stores: Vec<Database>,
    installed: &mut Installed,
    setup: &mut Setup,
) -> BTreeSet<String> {
    let dependencies = plan.dependencies();
    installed.planned = dependencies.iter().map(|it| it.id.clone()).collect();
    let planned_in = |store: &Database| {
        store
            .units
            .iter()
            .filter(|it| installed.planned.contains(&it.id))
            .count()
    };
    if let Some(store) = stores.into_iter().max_by_key(planned_in) {
        installed.add(store);
    }
    setup.foreign = dependencies.iter().map(|it| it.pkg_name.clone()).collect();
    for step in plan.local() {
        setup.foreign.remove(&step.pkg_name);
        setup
            .flags
            .insert(step.pkg_name.clone(), step.flags.clone());
    }
    let unbuilt = dependencies
        .iter()
        .filter(|it| !it.is_in_place() && !installed.has(&it.id));
    unbuilt.map(|it| it.pkg_name.clone()).collect()
}
