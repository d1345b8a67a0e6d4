//! Has the user's GHC compile our worker, once.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::toolchain::untried_warning;
use crate::worker::Group;
use crate::{Cancel, Error, Toolchain, cache_folder};

macro_rules! embed {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../worker/", $name)))),*] };
}

const WORKER_SOURCES: &[(&str, &str)] = &embed![
    "Main.hs",
    "Branches.hs",
    "Compat.hs",
    "Compat/Core.hs",
    "Compat/Library.hs",
    "Compat/Link.hs",
    "Compat/Session.hs",
    "Compat/Syntax.hs",
    "Compile.hs",
    "Constructors.hs",
    "ExportCore.hs",
    "ExportType.hs",
    "Home.hs",
    "Json.hs",
    "Link.hs",
    "Names.hs",
    "Resolve.hs",
    "Runner.hs",
    "Unit.hs",
    "support.c"
];

const BUILD_FLAGS: [&str; 9] = [
    "-v0",
    "-O1",
    "-j2",
    "-package-env=-",
    "-no-user-package-db",
    "-package=ghc",
    "-fkeep-cafs",
    "-rtsopts",
    "-o",
];

const WORKER_NAME: &str = "ghc-samewise";

struct Build {
    group: Group,
    scratch: tempfile::TempDir,
    _lock: File,
}

pub struct WorkerBuild {
    pub worker: PathBuf,
    program: PathBuf,
    version: String,
    dynamic: bool,
    build: Option<Build>,
}

impl WorkerBuild {
    pub fn new(toolchain: &Toolchain) -> Result<Self, Error> {
        let identity = format!("{}{WORKER_SOURCES:?}{BUILD_FLAGS:?}", toolchain.identity);
        let hash = blake3::hash(identity.as_bytes()).to_hex();
        let folder = format!("worker-{}-{}", toolchain.version, &hash[..16]);
        Ok(Self {
            worker: cache_folder()?.join(folder).join(WORKER_NAME),
            program: toolchain.program.clone(),
            version: toolchain.version.clone(),
            dynamic: toolchain.dynamic,
            build: None,
        })
    }

    /// Does nothing if the worker is there. A build goes on when this is cancelled, until
    /// `self` is dropped, so that typing cannot keep it from ever finishing.
    pub fn finish(&mut self, cancel: &Cancel, starting: impl FnOnce()) -> Result<(), Error> {
        let folder = self
            .worker
            .parent()
            .expect("the worker is in a folder")
            .to_owned();
        let unwritable = |error: io::Error| {
            Error::Setup(format!(
                "could not build the GHC worker in {}: {error}. Set SAMEWISE_HOME to a folder \
                 that you can write to.",
                folder.display()
            ))
        };
        let mut starting = Some(starting);
        while !self.worker.exists() {
            let Some(build) = &mut self.build else {
                self.build = self.start_build(&folder).map_err(unwritable)?;
                starting.take().into_iter().for_each(|announce| announce());
                pause(cancel)?;
                continue;
            };
            let Some(status) = build.group.leader.try_wait()? else {
                pause(cancel)?;
                continue;
            };
            let build = self.build.take().expect("it has just ended");
            if !status.success() {
                let (program, log) = (
                    self.program.display(),
                    fs::read(build.scratch.path().join("log"))?,
                );
                let warning = untried_warning(&self.version).map(|it| format!("\n\n{it}"));
                return Err(Error::Setup(format!(
                    "{program} could not compile samewise's worker ({status}):\n{}{}",
                    String::from_utf8_lossy(&log).trim(),
                    warning.unwrap_or_default()
                )));
            }
            fs::rename(build.scratch.path().join(WORKER_NAME), &self.worker).map_err(unwritable)?;
        }
        Ok(())
    }

    /// `None` if another editor or job is building it, or just has.
    fn start_build(&self, folder: &Path) -> io::Result<Option<Build>> {
        fs::create_dir_all(folder)?;
        let lock = File::create(folder.join("lock"))?;
        if matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)) || self.worker.exists() {
            return Ok(None);
        }
        let scratch = tempfile::tempdir_in(folder)?;
        fs::create_dir(scratch.path().join("Compat"))?;
        for &(name, text) in WORKER_SOURCES {
            fs::write(scratch.path().join(name), text)?;
        }
        let mut command = Command::new(&self.program);
        command
            .args(BUILD_FLAGS)
            .args([WORKER_NAME, "Main.hs", "support.c"]);
        command
            .args(self.dynamic.then_some("-dynamic"))
            .current_dir(&scratch);
        command
            .env_remove("GHC_PACKAGE_PATH")
            .env("TMPDIR", scratch.path());
        command.stdin(Stdio::null()).stdout(Stdio::null());
        command.stderr(File::create(scratch.path().join("log"))?);
        Ok(Some(Build {
            group: Group::spawn(&mut command)?,
            scratch,
            _lock: lock,
        }))
    }
}

fn pause(cancel: &Cancel) -> Result<(), Error> {
    std::thread::sleep(std::time::Duration::from_millis(20));
    cancel.proceed()
}
