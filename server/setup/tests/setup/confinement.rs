use std::fs;
use std::os::unix::fs::MetadataExt;
use std::process::Command;
use std::time::Duration;

use samewise_ghc::{Cancel, Confinement};

use crate::machine::Machine;

#[test]
fn a_confined_program_changes_nothing_outside_its_scratch_folder() {
    let machine = Machine::new();
    machine.write("project/open", "public");
    machine.write("closed", "private");
    machine.write("scratch/made", "");
    let mode = || machine.path("project/open").metadata().unwrap().mode();
    let before = mode();
    let confinement = Confinement {
        readable: &[machine.path("project")],
        scratch: &machine.path("scratch"),
        patience: Duration::from_secs(20),
        most_output_bytes: 8 << 10,
    };
    let mut command = Command::new("sh");
    let script = "cat open ../closed > ~/made; echo more >> open; chmod 700 open";
    command
        .args(["-c", script])
        .current_dir(machine.path("project"));
    assert!(
        confinement
            .run(&command, &Cancel::default())
            .unwrap()
            .succeeded
    );
    let text = |name| fs::read_to_string(machine.path(name)).unwrap();
    assert_eq!(
        [text("scratch/made"), text("project/open")],
        ["public", "public"]
    );
    assert_eq!(mode(), before);

    let hasty = Confinement {
        patience: Duration::from_millis(50),
        ..confinement
    };
    let error = hasty
        .run(Command::new("sleep").arg("60"), &Cancel::default())
        .unwrap_err();
    assert_eq!(error.to_string(), "it gave no answer in 50ms");
}

#[test]
fn cabal_sees_the_users_settings_but_not_their_passwords() {
    let machine = Machine::new();
    machine.package("project", "a", "base");
    machine.write(".cabal/packages/r/01-index.tar", "");
    machine.write(
        ".cabal/config",
        "password: hunter\nrepository r\n  url: https://me:hunter@r.invalid/\njobs: 3",
    );
    machine.script("bin/cabal", "cat $CABAL_DIR/config; exit 1");
    let path = format!(
        "{}:{}",
        machine.path("bin").display(),
        std::env::var("PATH").unwrap()
    );
    machine.set("PATH", Some(path.into()));
    assert_eq!(
        machine.discover().problems[0].output,
        "repository r\n  url: https://r.invalid/\njobs: 3"
    );
}
