//! Runs a program to its end in the sandbox.

use std::fs::File;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::worker::Group;
use crate::{Cancel, Error, sandbox};

pub struct Confinement<'a> {
    pub readable: &'a [PathBuf],
    /// The one folder that can be written to. It is also the program's home.
    pub scratch: &'a Path,
    pub patience: Duration,
    pub most_output_bytes: u64,
}

#[derive(Debug)]
pub struct Finished {
    pub succeeded: bool,
    /// The start of its standard output and error, together.
    pub output: String,
}

impl Confinement<'_> {
    /// Whether a path is in the system's folders, which need not be listed as readable.
    pub fn always_allows(path: &Path) -> bool {
        sandbox::is_always_readable(path)
    }

    /// Of the caller's variables, the program sees only PATH and those set on `program`.
    /// Where there is no sandbox, it is not run.
    pub fn run(&self, program: &Command, cancel: &Cancel) -> Result<Finished, Error> {
        if sandbox::sandbox_warning().is_some() {
            return Err(Error::Setup("there is no sandbox to run it in".into()));
        }
        let mut log = tempfile::tempfile_in(self.scratch)?;
        let mut command = Command::new(program.get_program());
        sandbox::confine(&mut command, self.readable, self.scratch)?;
        sandbox::ignore_mode_changes(&mut command)?;
        command
            .args(program.get_args())
            .envs(
                program
                    .get_envs()
                    .filter_map(|(name, value)| Some((name, value?))),
            )
            .current_dir(program.get_current_dir().unwrap_or(self.scratch))
            .stdin(Stdio::null())
            .stdout(log.try_clone()?)
            .stderr(log.try_clone()?);
        let unstarted = |error| Error::Setup(format!("it could not be started: {error}"));
        let mut group = Group::spawn(&mut command).map_err(unstarted)?;
        let deadline = Instant::now() + self.patience;
        while Instant::now() < deadline {
            if let Some(status) = group.leader.try_wait()? {
                return Ok(Finished {
                    succeeded: status.success(),
                    output: start_of(&mut log, self.most_output_bytes)?,
                });
            }
            cancel.proceed()?;
            std::thread::sleep(Duration::from_millis(2));
        }
        Err(Error::Late(self.patience))
    }
}

fn start_of(log: &mut File, most_bytes: u64) -> std::io::Result<String> {
    let mut bytes = vec![];
    log.rewind()?;
    log.take(most_bytes).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).trim().to_owned())
}
