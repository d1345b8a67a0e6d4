//! Landlock for files and signals, and seccomp for what Landlock does not cover.

use std::error::Error;
use std::io;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    Scope, path_beneath_rules,
};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

/// Not all of `/usr` or `/etc`: projects and secrets live there too.
pub const SYSTEM_PATHS: [&str; 13] = [
    "/bin",
    "/dev/urandom",
    "/etc/ld.so.cache",
    "/lib",
    "/lib64",
    "/nix/store",
    "/usr/bin",
    "/usr/include",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/local/include",
    "/usr/local/lib",
];

const DENIED_CALLS: &[libc::c_long] = &[
    // The network.
    libc::SYS_socket,
    libc::SYS_socketpair,
    libc::SYS_io_uring_setup,
    // Leaving the process group, which is killed as one.
    libc::SYS_setsid,
    libc::SYS_setpgid,
    // Changes to files that Landlock lets through.
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    FCHMODAT2,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    SETXATTRAT,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    REMOVEXATTRAT,
    // Secrets and shared state outside the file system.
    libc::SYS_keyctl,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_shmat,
    libc::SYS_msgsnd,
    libc::SYS_msgrcv,
];

// These have one number on every architecture, and no name in `libc` on some.
const FCHMODAT2: libc::c_long = 452;
const SETXATTRAT: libc::c_long = 463;
const REMOVEXATTRAT: libc::c_long = 466;

#[cfg(target_arch = "x86_64")]
const DENIED_OLD_CALLS: &[libc::c_long] = &[
    libc::SYS_chmod,
    libc::SYS_chown,
    libc::SYS_lchown,
    libc::SYS_utime,
    libc::SYS_utimes,
    libc::SYS_futimesat,
];
#[cfg(not(target_arch = "x86_64"))]
const DENIED_OLD_CALLS: &[libc::c_long] = &[];

const MODE_CALLS: &[libc::c_long] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    FCHMODAT2,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chmod,
];

/// Before its third version, Landlock lets any file be truncated.
pub fn is_available() -> bool {
    let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    strict
        .handle_access(AccessFs::from_all(ABI::V3))
        .and_then(Ruleset::create)
        .is_ok()
}

pub fn restrict(
    command: &mut Command,
    readable: &[PathBuf],
    scratch: &Path,
) -> Result<(), Box<dyn Error + Send + Sync>> {
    let abi = ABI::V6;
    let readable = SYSTEM_PATHS
        .iter()
        .map(Path::new)
        .chain(readable.iter().map(PathBuf::as_path));
    let writable = [scratch, Path::new("/dev/null")];
    let mut ruleset = Some(
        Ruleset::default()
            .handle_access(AccessFs::from_all(abi))?
            .scope(Scope::from_all(abi))?
            .create()?
            .add_rules(path_beneath_rules(readable, AccessFs::from_read(abi)))?
            // samewise copies files out of the scratch folder, and must not be led elsewhere.
            .add_rules(path_beneath_rules(
                writable,
                AccessFs::from_all(abi) & !AccessFs::MakeSym,
            ))?,
    );
    let filter = answering(&[DENIED_CALLS, DENIED_OLD_CALLS].concat(), libc::EPERM)?;
    let enter = move || {
        let none = CapabilitySet::empty();
        set_capabilities(
            None,
            CapabilitySets {
                effective: none,
                permitted: none,
                inheritable: none,
            },
        )?;
        ruleset
            .take()
            .ok_or_else(refused)?
            .restrict_self()
            .map_err(|_| refused())?;
        seccompiler::apply_filter(&filter).map_err(|_| refused())
    };
    // SAFETY: everything was allocated above; the closure makes only system calls.
    unsafe { command.pre_exec(enter) };
    Ok(())
}

/// Of two filters that answer a call, the later one is heeded.
pub fn ignore_mode_changes(command: &mut Command) -> Result<(), Box<dyn Error + Send + Sync>> {
    let filter = answering(MODE_CALLS, 0)?;
    // SAFETY: the filter was allocated above; the closure makes only system calls.
    unsafe { command.pre_exec(move || seccompiler::apply_filter(&filter).map_err(|_| refused())) };
    Ok(())
}

/// A filter that answers these calls without making them.
fn answering(
    calls: &[libc::c_long],
    errno: i32,
) -> Result<BpfProgram, Box<dyn Error + Send + Sync>> {
    let filter = SeccompFilter::new(
        calls.iter().map(|&call| (call, vec![])).collect(),
        SeccompAction::Allow,
        SeccompAction::Errno(errno as u32),
        std::env::consts::ARCH.try_into()?,
    )?;
    Ok(filter.try_into()?)
}

fn refused() -> io::Error {
    io::ErrorKind::PermissionDenied.into()
}
