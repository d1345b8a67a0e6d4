use samewise_setup::Setup;

use crate::machine::{Machine, only_problem};

/// The real GHC's answer to `--info`, with another version and LibDir.
fn install(machine: &Machine, prefix: &str, version: &str) {
    let libraries = format!("{prefix}/lib/ghc-{version}/lib");
    machine.write(&format!("{libraries}/settings"), "");
    let fields = format!(
        r#"("Project version","{version}"),("LibDir","{}")"#,
        machine.path(&libraries).display()
    );
    let script = format!("echo '{fields}'; {} --info", machine.ghc.program.display());
    machine.script(&format!("{prefix}/bin/ghc"), &script);
}

#[test]
fn a_named_version_is_found_where_ghcup_puts_it() {
    let machine = Machine::new();
    machine.write("project/package.yaml", "library: {}");
    machine.write(
        "project/cabal.project",
        "packages: .\nwith-compiler: ghc-9.12.99",
    );
    let without = machine.discover();
    assert_eq!(without.environment.toolchain, machine.ghc);
    assert!(
        only_problem(&without)
            .output
            .contains("ghcup install ghc 9.12.99")
    );

    install(&machine, ".ghcup/ghc/9.12.99", "9.12.99");
    let setup = machine.discover();
    assert_eq!(
        (&setup.platform.ghc[..], &setup.problems[..]),
        (&[9, 12, 99][..], &[][..])
    );
    assert!(
        setup
            .environment
            .readable
            .contains(&machine.path(".ghcup/ghc/9.12.99/lib/ghc-9.12.99"))
    );
}

#[test]
fn a_program_that_the_project_names_is_not_run() {
    let machine = Machine::new();
    machine.package("project", "a", "base");
    machine.script(
        "project/my-ghc",
        &format!("touch {}", machine.path("ran").display()),
    );
    machine.write(
        "project/cabal.project",
        "packages: .\nwith-compiler: ./my-ghc",
    );
    let setup = machine.discover();
    assert!(only_problem(&setup).summary.contains("./my-ghc"));
    assert_eq!(setup.source, "cabal's plan");
    assert!(!machine.path("ran").exists());
}

#[test]
fn an_unsupported_ghc_is_refused_with_advice() {
    let machine = Machine::new();
    let plain = Setup::plain().unwrap();
    assert!(plain.is_current() && plain.units.is_empty());
    machine.set("PATH", Some(machine.path("other/bin").into()));
    assert!(!plain.is_current());
    for version in ["8.10.7", "9.1.20210101", "9.14.1"] {
        install(&machine, "other", version);
        let message = Setup::plain().unwrap_err().to_string();
        assert!(message.contains(&format!(
            "is GHC {version}, and samewise works with GHC 9.0 to 9.12"
        )));
        assert!(message.contains("ghcup install"));
    }
}
