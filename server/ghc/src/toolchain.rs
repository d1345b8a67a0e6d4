//! Finds the user's GHC, and has it compile our worker once.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use etcetera::BaseStrategy;
use samewise_term::Module;

use crate::worker::Group;
use crate::{Cancel, Error, Ghc, SourceFile, UnitId, protocol};

macro_rules! embed {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../worker/", $name)))),*] };
}

const WORKER_SOURCES: [(&str, &str); 11] = embed![
    "Main.hs",
    "Branches.hs",
    "Compile.hs",
    "ExportCore.hs",
    "ExportType.hs",
    "Json.hs",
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
const SUPPORTED_SERIES: &str = "9.0.";

struct Build {
    group: Group,
    scratch: tempfile::TempDir,
    _lock: File,
}

pub struct Toolchain {
    pub program: PathBuf,
    pub version: String,
    pub worker: PathBuf,
    pub(crate) libraries: PathBuf,
    pub(crate) package_database: PathBuf,
    dynamic: bool,
    build: Option<Build>,
}

impl Toolchain {
    pub fn find() -> Result<Self, Error> {
        let program = which::which("ghc")
            .map_err(|_| Error::Setup(format!("`ghc` was not found on PATH. {}", advice())))?;
        let unusable = |cause: String| {
            Error::Setup(format!(
                "`{} --info` failed: {cause}. {}",
                program.display(),
                advice()
            ))
        };
        let output = Command::new(&program)
            .arg("--info")
            .stdin(Stdio::null())
            .output();
        let output = output.map_err(|error| unusable(error.to_string()))?;
        let info = String::from_utf8_lossy(&output.stdout);
        let field = |key: &str| {
            let value = info
                .split_once(&format!("(\"{key}\",\""))
                .and_then(|it| it.1.split_once('"'));
            value.map(|it| it.0).ok_or_else(|| {
                let stderr = String::from_utf8_lossy(&output.stderr);
                unusable(
                    format!("it gave no {key:?} {}", stderr.trim())
                        .trim()
                        .to_owned(),
                )
            })
        };
        let version = field("Project version")?.to_owned();
        if !version.starts_with(SUPPORTED_SERIES) {
            let found = program.display();
            return Err(Error::Setup(format!(
                "{found} is GHC {version}, and samewise works with GHC {SUPPORTED_SERIES}x. {}",
                advice()
            )));
        }
        let libraries = PathBuf::from(field("LibDir")?);
        // The worker links against one build of GHC, which its version alone does not identify.
        let installed = fs::metadata(libraries.join("settings"))
            .and_then(|it| it.modified())
            .ok();
        let identity = format!("{info}{installed:?}{WORKER_SOURCES:?}{BUILD_FLAGS:?}");
        let hash = blake3::hash(identity.as_bytes()).to_hex();
        let folder = cache_folder()?.join(format!("worker-{version}-{}", &hash[..16]));
        Ok(Self {
            worker: folder.join(WORKER_NAME),
            package_database: field("Global Package DB")?.into(),
            dynamic: field("GHC Dynamic")? == "YES",
            build: None,
            program,
            version,
            libraries,
        })
    }

    /// Does nothing if the worker is there. A build goes on when this is cancelled, until the
    /// toolchain is dropped, so that typing cannot keep it from ever finishing.
    pub fn build_worker(&mut self, cancel: &Cancel, starting: impl FnOnce()) -> Result<(), Error> {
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
                return Err(Error::Setup(format!(
                    "{program} could not compile samewise's worker ({status}):\n{}",
                    String::from_utf8_lossy(&log).trim()
                )));
            }
            fs::rename(build.scratch.path().join(WORKER_NAME), &self.worker).map_err(unwritable)?;
        }
        Ok(())
    }

    /// The Core of one of samewise's own modules, compiled once and kept beside the worker.
    pub fn own_module(&self, file: SourceFile, cancel: &Cancel) -> Result<Vec<Module>, Error> {
        let hash = blake3::hash(file.text.as_bytes()).to_hex();
        let path = self.worker.with_file_name(format!("{}.json", &hash[..16]));
        if let Some(modules) = fs::read(&path)
            .ok()
            .and_then(|it| protocol::parse(&it).ok())
        {
            return Ok(modules);
        }
        // A GHC of its own, which no user's code has touched.
        let (_, core): (_, serde_json::Value) =
            Ghc::start(self)?.compile(UnitId::LIBRARIES, vec![file], cancel)?;
        let line = protocol::line(&core);
        let keep = || {
            let file =
                tempfile::NamedTempFile::new_in(path.parent().ok_or(io::ErrorKind::NotFound)?)?;
            fs::write(&file, &line).and_then(|()| Ok(file.persist(&path)?))
        };
        // Without the file, the next start is only slower.
        let _: io::Result<File> = keep();
        Ok(protocol::parse(&line)?)
    }

    /// `None` if another editor or job is building it, or just has.
    fn start_build(&self, folder: &Path) -> io::Result<Option<Build>> {
        fs::create_dir_all(folder)?;
        let lock = File::create(folder.join("lock"))?;
        if matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)) || self.worker.exists() {
            return Ok(None);
        }
        let scratch = tempfile::tempdir_in(folder)?;
        for (name, text) in WORKER_SOURCES {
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

fn cache_folder() -> Result<PathBuf, Error> {
    let folder = match std::env::var_os("SAMEWISE_HOME").filter(|home| !home.is_empty()) {
        Some(home) => PathBuf::from(home).join("cache"),
        None => etcetera::choose_base_strategy()
            .map_err(|_| Error::Setup("there is no home folder. Set SAMEWISE_HOME.".into()))?
            .cache_dir()
            .join("samewise"),
    };
    Ok(std::path::absolute(folder)?)
}

fn advice() -> &'static str {
    "On Debian 12, run `sudo apt-get install ghc`. Elsewhere, get GHCup from \
     https://www.haskell.org/ghcup/ and run `ghcup install ghc 9.0.2 --set`."
}
