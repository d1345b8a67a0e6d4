//! The folders here are laid out as stack 2.7 lays them out.

use crate::machine::{Machine, only_problem};

const SETTINGS: &str = r#"
snapshot: lts-1.0
flags: {app: {fast: false}}
ghc-options: {"$locals": -Wall -XStrict, "$everything": -O0, app: -DX}
"#;

fn build(machine: &Machine, hash: &str, snapshot: &[(&str, &str)], local: &[(&str, &str)]) {
    let tail = format!("x86_64-linux/{hash}/{}/pkgdb", machine.ghc.version);
    machine.database(&format!(".stack/snapshots/{tail}"), snapshot);
    machine.database(&format!("project/.stack-work/install/{tail}"), local);
}

#[test]
fn the_latest_build_gives_the_packages() {
    let machine = Machine::new();
    machine.write("project/stack.yaml", SETTINGS);
    machine.package("project", "app", "base, dep");
    let unbuilt = machine.discover();
    assert!(
        only_problem(&unbuilt)
            .summary
            .contains("stack build --only-dependencies")
    );
    assert!(!unbuilt.flags["app"]["fast"]);
    assert_eq!(unbuilt.ghc_flags["*"], ["-O0", "-Wall", "-XStrict"]);
    assert_eq!(unbuilt.ghc_flags["app"], ["-DX"]);

    build(&machine, "bb", &[("other-1", "")], &[]);
    assert_eq!(only_problem(&machine.discover()).output, "Missing: dep");

    let local = [("app-1", "depends: dep-1"), ("plugin-1", "depends: app-1")];
    build(&machine, "aa", &[("dep-1", ""), ("mtl-0.1", "")], &local);
    let setup = machine.discover();
    assert_eq!(
        (&*setup.source, &setup.problems[..]),
        ("stack's build", &[][..])
    );
    assert_eq!(
        (&*setup.units["dep"], &*setup.units["mtl"]),
        ("dep-1", "mtl-0.1")
    );
    assert!(setup.environment.preferred.contains(&"mtl-0.1".into()));
    assert!(
        ["other", "app", "plugin"]
            .iter()
            .all(|it| !setup.units.contains_key(*it))
    );
    assert!(setup.foreign.contains("dep") && !setup.foreign.contains("app"));
    assert_eq!(setup.environment.databases.len(), 1);
}

#[test]
fn the_tool_is_chosen_by_hie_yaml_then_by_what_was_built() {
    let machine = Machine::new();
    machine.write("project/stack.yaml", SETTINGS);
    machine.write("project/cabal.project", "packages: .");
    machine.package("project", "app", "base");
    assert_eq!(machine.discover().source, "cabal's plan");
    build(&machine, "aa", &[], &[]);
    assert_eq!(machine.discover().source, "stack's build");
    machine.write("project/hie.yaml", "cradle:\n  cabal:\n");
    assert_eq!(machine.discover().source, "cabal's plan");
}

#[test]
fn a_broken_stack_yaml_is_one_problem() {
    let machine = Machine::new();
    machine.write("project/stack.yaml", "packages: [");
    let setup = machine.discover();
    assert!(
        only_problem(&setup)
            .summary
            .contains("stack.yaml could not be read")
    );
    assert!(setup.units.contains_key("base"));
}

#[test]
fn nothing_need_be_built_if_the_global_packages_will_do() {
    let machine = Machine::new();
    machine.write("project/stack.yaml", SETTINGS);
    machine.package("project", "app", "base");
    assert_eq!(machine.discover().problems, []);
}
