use samewise_setup::Cradle;

use crate::machine::{Machine, only_problem};

#[test]
fn a_multi_cradle_is_flattened() {
    let machine = Machine::new();
    machine.write(
        "project/hie.yaml",
        "
cradle:
  multi:
  - {path: ./old, config: {cradle: {none: }}}
  - {path: ./odd, config: {cradle: {bios: {program: ./flags}}}}
  - {path: ./x, config: {cradle: {direct: {arguments: [-XCPP]}}}}
  - {path: ./s, config: {cradle: {stack: {component: 'p:lib'}}}}
  - path: .
    config: {cradle: {cabal: [{path: app/Main.hs, component: 'p:exe:tool'}]}}
",
    );
    let setup = machine.discover();
    let direct = Cradle::Direct {
        folder: machine.path("project"),
        arguments: vec!["-XCPP".into()],
    };
    assert_eq!(
        setup.cradles,
        [
            (machine.path("project/old"), Cradle::None),
            (machine.path("project/x"), direct),
            (machine.path("project/s"), Cradle::Component("p".into())),
            (
                machine.path("project/app/Main.hs"),
                Cradle::Component("tool".into())
            ),
        ]
    );
    assert!(only_problem(&setup).summary.contains("`bios`"));
}

#[test]
fn a_direct_cradles_database_gives_its_latest_unbroken_units() {
    let machine = Machine::new();
    machine.write(
        "project/hie.yaml",
        "cradle: {direct: {arguments: [-package-db, db]}}",
    );
    machine.write("project/lib/A.hi", "");
    let units = [
        ("a-1.9", ""),
        ("a-1.10", "import-dirs: ${pkgroot}/lib ${pkgroot}/../.cabal"),
        ("a-2", "depends: b-1"),
        ("b-1", "depends: gone-1"),
        ("z-a-z-inner-1", "package-name: a\nlib-name: inner"),
    ];
    machine.database("project/db", &units);
    let setup = machine.discover();
    assert_eq!(setup.environment.databases, [machine.path("project/db")]);
    assert_eq!(
        (&*setup.units["a"], &*setup.units["a:inner"]),
        ("a-1.10", "z-a-z-inner-1")
    );
    assert!(!setup.units.contains_key("b"));
    // A repository's database opens nothing outside the repository.
    let opened = setup
        .environment
        .readable
        .iter()
        .filter(|it| it.starts_with(machine.path("")));
    assert_eq!(
        Vec::from_iter(opened),
        [&machine.path("project/db"), &machine.path("project/lib")]
    );
}

#[test]
fn a_faulty_hie_yaml_falls_back_to_the_package() {
    let machine = Machine::new();
    machine.package("project", "a", "base");
    for text in [
        "cradle: [",
        "cradle: {other: }",
        "cradle: {cabal: {cabalProject: ../x}}",
    ] {
        machine.write("project/hie.yaml", text);
        let setup = machine.discover();
        assert_eq!(setup.source, "cabal's plan");
        assert!(
            only_problem(&setup)
                .summary
                .contains("hie.yaml could not be read")
        );
    }
}

#[test]
fn a_hie_yaml_inside_a_project_keeps_the_projects_settings() {
    let machine = Machine::new();
    machine.write("project/cabal.project", "packages: a b\nflags: -fast");
    machine.package("project/a", "a", "base, b");
    machine.package("project/b", "b", "base");
    machine.write("project/a/hie.yaml", "cradle: {cabal: }");
    let setup = machine.discover_in("project/a");
    assert_eq!(
        (setup.flags["a"]["fast"], &setup.problems[..]),
        (false, &[][..])
    );
}
