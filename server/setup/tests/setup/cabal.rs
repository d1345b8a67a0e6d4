use std::fs;

use samewise_ghc::{Cancel, Error};
use samewise_setup::Setup;

use crate::machine::{Machine, only_problem};

#[test]
fn a_dependency_is_followed_from_the_repository_into_the_store() {
    let machine = Machine::new();
    machine.package("dep", "dep", "base\n exposed-modules: Dep");
    machine.write("dep/Dep.hs", "module Dep where");
    machine.run("dep", "cabal sdist -o ../repository");
    let config = format!(
        "repository local\n  url: file+noindex://{}\n",
        machine.path("repository").display()
    );
    machine.write(".cabal/config", &config);
    machine.package("project", "app", "base, dep");
    machine.run("", "cabal update");
    machine.run("project", "cabal build --dry-run --builddir ../elsewhere");

    let planned = machine.discover();
    assert!(
        only_problem(&planned)
            .summary
            .contains("cabal build all --only-dependencies")
    );
    assert_eq!(only_problem(&planned).output, "Missing: dep");

    machine.run("project", &planned.install_command);
    assert!(!planned.is_current());
    let built = machine.discover();
    assert_eq!(
        (&*built.source, &built.problems[..]),
        ("cabal's plan", &[][..])
    );
    assert!(built.foreign.contains("dep") && !built.foreign.contains("app"));
    assert_ne!(built.environment.packages, planned.environment.packages);
    let unit = built.environment.databases[0].with_file_name(&built.units["dep"]);
    assert!(
        built
            .environment
            .readable
            .iter()
            .any(|it| it.starts_with(&unit))
    );

    // A dry run must come to the very ids that the user's build did.
    fs::remove_dir_all(machine.path("project/dist-newstyle")).unwrap();
    assert_eq!(machine.discover(), built);

    fs::create_dir_all(machine.path(".local/state/cabal")).unwrap();
    fs::rename(
        machine.path(".cabal/store"),
        machine.path(".local/state/cabal/store"),
    )
    .unwrap();
    assert_eq!(machine.discover().units, built.units);
}

#[test]
fn a_missing_dependency_is_told_once_and_the_projects_settings_still_count() {
    let machine = Machine::new();
    machine.package("project/a", "a", "base, absent");
    machine.package("project/b", "b", "base");
    machine.write(
        "project/cabal.project",
        "packages: ./{a,b}/*.cabal\nflags: -fast\npackage a\n  ghc-options: -optP-DX=\"1 2\"\n\
         program-options\n  ghc-options: -XStrict\npackage *\n  ghc-options: -w\n",
    );
    machine.write(
        "project/cabal.project.local",
        "constraints: any.b +fast, base installed",
    );
    let setup = machine.discover();
    assert_eq!(setup.source, "the .cabal file alone");
    assert_eq!(
        only_problem(&setup).command.as_deref(),
        Some("cabal build all --dry-run --offline")
    );
    assert!(only_problem(&setup).output.contains("absent"));
    assert_eq!(
        (
            setup.flags["a"]["fast"],
            setup.flags["b"]["fast"],
            setup.flags.len()
        ),
        (false, true, 2)
    );
    assert_eq!(setup.ghc_flags["*"], ["-w", "-XStrict"]);
    assert_eq!(setup.ghc_flags["a"], ["-optP-DX=1 2"]);
    assert!(setup.units["containers"].starts_with("containers-"));
}

#[test]
fn imports_and_conditionals_are_read() {
    let machine = Machine::new();
    machine.package("project", "a", "base");
    machine.write(
        "project/cabal.project",
        "packages: .\nimport: more/x.project",
    );
    machine.write(
        "project/more/x.project",
        "import: ../cabal.project\nif impl(ghc < 9)\n  package a\n    ghc-options: -old\nelse\n  package a\n    ghc-options: -new",
    );
    assert_eq!(machine.discover().ghc_flags["a"], ["-new"]);
}

#[test]
fn the_users_plan_is_used_while_fresh_and_again_when_nothing_else_plans() {
    let machine = Machine::new();
    machine.package("project", "a", "base");
    machine.run("project", "cabal build --dry-run --flags=-fast");
    assert!(!machine.discover().flags["a"]["fast"]);
    machine.package("project", "a", "base, containers");
    // It is back at its default, which each revision reads for itself.
    assert!(!machine.discover().flags["a"].contains_key("fast"));
    machine.package("project", "a", "base,,");
    let setup = machine.discover();
    assert_eq!(setup.source, "cabal's last plan");
    assert!(only_problem(&setup).output.contains("a.cabal"));
}

#[test]
fn tests_are_planned_only_if_they_can_be() {
    let machine = Machine::new();
    for (depends, is_planned) in [("containers", true), ("absent", false)] {
        let suite = "test-suite t\n type: exitcode-stdio-1.0\n main-is: T.hs\n build-depends:";
        machine.package("project", "a", &format!("base\n{suite} {depends}"));
        let setup = machine.discover();
        assert_eq!(
            (&*setup.source, &setup.problems[..]),
            ("cabal's plan", &[][..])
        );
        assert_eq!(setup.foreign.contains(depends), is_planned);
    }
}

#[test]
fn a_lone_package_is_planned_apart_from_the_project_above_it() {
    let machine = Machine::new();
    machine.write("project/cabal.project", "packages: a");
    machine.package("project/a", "a", "absent");
    machine.package("project/lone", "lone", "base");
    let setup = machine.discover_in("project/lone");
    assert_eq!(
        (&*setup.source, &setup.problems[..]),
        ("cabal's plan", &[][..])
    );
}

#[test]
fn a_broken_project_file_is_one_problem() {
    let machine = Machine::new();
    machine.write("project/cabal.project", "packages: .\n}");
    let setup = machine.discover();
    assert!(only_problem(&setup).command.is_some() && setup.units.contains_key("base"));
}

#[test]
fn a_package_yaml_alone_needs_no_cabal() {
    let machine = Machine::new();
    machine.write(
        "project/package.yaml",
        "library: {dependencies: [base, absent]}",
    );
    assert_eq!(only_problem(&machine.discover()).output, "Missing: absent");
}

#[test]
fn a_project_that_needs_a_clone_is_not_planned() {
    let machine = Machine::new();
    machine.package("project", "a", "base, cloned");
    machine.write(
        "project/cabal.project",
        "packages: .\nsource-repository-package\n  type: git\n  location: ../cloned",
    );
    assert_eq!(only_problem(&machine.discover()).output, "Missing: cloned");
}

#[test]
fn the_cache_lasts_until_an_input_changes() {
    let machine = Machine::new();
    machine.write("project/cabal.project", "packages: */");
    machine.package("project/a", "a", "base");
    let first = machine.discover();
    let saved = machine.files("cache");
    machine.write("project/a/A.hs", "module A where");
    assert_eq!(
        (machine.discover(), machine.files("cache")),
        (first.clone(), saved.clone())
    );

    fs::write(&saved[0].0, "{\"environment\":").unwrap();
    assert_eq!(machine.discover(), first);

    let changes: [&dyn Fn(); 4] = [
        &|| machine.package("project/b", "b", "base"),
        &|| machine.package("project/a", "a", "base, mtl"),
        &|| machine.write("project/cabal.project.local", ""),
        &|| machine.set("CABAL_DIR", Some(machine.path(".cabal").into())),
    ];
    for change in changes {
        let setup = machine.discover();
        assert!(setup.is_current());
        change();
        assert!(!setup.is_current());
    }
}

#[test]
fn a_cancelled_discovery_leaves_no_cache() {
    let machine = Machine::new();
    machine.package("project", "a", "base");
    let cancel = Cancel::default();
    cancel.cancel();
    let result = Setup::discover(&machine.path("project"), &machine.path("cache"), &cancel);
    assert!(matches!(result, Err(Error::Cancelled)));
    assert_eq!(machine.files("cache"), []);
}

#[test]
fn a_repository_that_was_never_updated_does_not_stop_the_plan() {
    let machine = Machine::new();
    let config = "repository r.invalid\n  url: http://r.invalid/\n  secure: True\n";
    machine.write(".cabal/config", config);
    machine.package("project", "app", "base");
    assert_eq!(machine.discover().source, "cabal's plan");
}
