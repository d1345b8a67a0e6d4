//! Liquid Haskell for a test: the real one, or a script that plays back what that printed.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use super::project::Project;

const RECORDINGS: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../liquid/tests/recorded/liquid-0.9.0.2"
);

pub enum Liquid {
    /// Whichever this machine has.
    Real,
    /// Refuses the trial's false lemma and a false theorem, and then runs this shell code. There,
    /// `play CASE` ends with a recording.
    Playing(&'static str),
    /// This shell code, from the start.
    Script(&'static str),
}

impl Liquid {
    /// Calls any proof safe.
    pub const GULLIBLE: Self = Self::Playing("play safe");

    pub fn samewise(&self, project: &Project, args: &[&str]) -> Command {
        let mut command = project.samewise(args);
        let code = match self {
            Self::Real => {
                let named = std::env::var_os("SAMEWISE_LIQUID").unwrap_or_default();
                command.env("SAMEWISE_LIQUID", named);
                return command;
            }
            Self::Playing(code) => &format!(
                "grep -q 'lemma ::.*<= 2 \\*\\|theorem ::.*{{ false }}' \"$1\" && play unsafe\n\
                 grep -q '^module Probe' \"$1\" && play safe\n{code}"
            ),
            Self::Script(code) => *code,
        };
        // The recorded error is moved to the last line that says `()`.
        let script = format!(
            "#!/bin/sh\nfile=$1\nplay() {{\n  line=$(grep -n '= ()' \"$file\" | tail -1 | cut -d: -f1)\n  \
             sed \"1d; s|/scratch/Proof.hs:7|$file:$line|\" '{RECORDINGS}'/$1.txt\n  \
             $(head -1 '{RECORDINGS}'/$1.txt)\n}}\n{code}\n"
        );
        let path = project.outside("liquid");
        std::fs::write(&path, script).unwrap();
        std::fs::set_permissions(&path, std::fs::Permissions::from_mode(0o755)).unwrap();
        command.env("SAMEWISE_LIQUID", path);
        command
    }
}
