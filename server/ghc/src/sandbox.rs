//! Confines the worker, and with it every runner and Template Haskell splice.

use std::io;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use rustix::process::{Resource, Rlimit, setrlimit};

/// Above the worker's heap cap: this one also catches what C libraries allocate.
const MOST_DATA_BYTES: u64 = 5 << 30;
const MOST_FILE_BYTES: u64 = 256 << 20;

/// Set where this system cannot confine the code under check.
pub fn sandbox_warning() -> Option<String> {
    (!system::is_available()).then(|| {
        "There is no sandbox on this system (it takes Linux 6.2 or later, with Landlock on). \
         Template Haskell and unsafePerformIO in the code under check run with your rights."
            .to_owned()
    })
}

pub(crate) fn confine(
    command: &mut Command,
    readable: &[PathBuf],
    scratch: &Path,
) -> io::Result<()> {
    command.env_clear().current_dir(scratch);
    command
        .env("HOME", scratch)
        .env("TMPDIR", scratch)
        .env("LANG", "C.UTF-8");
    // GHC runs the C compiler for CPP, and to find libraries.
    command.envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
    let limit = || {
        let limits = [
            (Resource::Data, MOST_DATA_BYTES),
            (Resource::Fsize, MOST_FILE_BYTES),
            (Resource::Core, 0),
        ];
        for (resource, bytes) in limits {
            let most = rustix::process::getrlimit(resource)
                .maximum
                .map_or(bytes, |it| it.min(bytes));
            setrlimit(
                resource,
                Rlimit {
                    current: Some(most),
                    maximum: Some(most),
                },
            )?;
        }
        Ok(())
    };
    // SAFETY: the closure makes only system calls.
    unsafe { command.pre_exec(limit) };
    system::restrict(command, readable, scratch).map_err(io::Error::other)
}

pub(crate) fn is_always_readable(path: &Path) -> bool {
    system::SYSTEM_PATHS.iter().any(|it| path.starts_with(it))
}

/// Follows `confine`, for a program that gives up when it cannot set the mode of its own folders.
/// Such a call then seems to succeed, and still does nothing.
pub(crate) fn ignore_mode_changes(command: &mut Command) -> io::Result<()> {
    system::ignore_mode_changes(command).map_err(io::Error::other)
}

#[cfg(target_os = "linux")]
#[path = "sandbox_linux.rs"]
mod system;

#[cfg(not(target_os = "linux"))]
mod system {
    use super::*;

    pub const SYSTEM_PATHS: [&str; 0] = [];

    pub fn is_available() -> bool {
        false
    }

    pub fn ignore_mode_changes(_: &mut Command) -> io::Result<()> {
        Ok(())
    }

    pub fn restrict(_: &mut Command, _: &[PathBuf], _: &Path) -> io::Result<()> {
        Ok(())
    }
}
