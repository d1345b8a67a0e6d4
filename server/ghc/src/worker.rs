//! The worker process: one reply for each request, in order.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use serde::de::DeserializeOwned;
use tempfile::TempDir;

use crate::lines::{Lines, Next};
use crate::protocol::{self, Reply, Request};
use crate::{Cancel, Environment, Error, sandbox};

/// A small nursery keeps forks cheap, since every page that a runner touches is copied.
/// Major collections wait until the interfaces that every check needs have been read.
const RUNTIME_OPTIONS: [&str; 7] = ["+RTS", "-M3g", "-K1g", "-A4m", "-O64m", "-V0", "-RTS"];
const GHC_OPTIONS: [&str; 2] = ["-package-env=-", "-no-user-package-db"];

/// For any request but a compile, which brings its own limit.
const PATIENCE: Duration = Duration::from_secs(60);
const PATIENCE_AFTER_INTERRUPT: Duration = Duration::from_secs(2);

const MOST_UNREAPED: usize = 16;

/// A child and all that it starts. Dropping it ends them.
pub(crate) struct Group {
    pub leader: Child,
}

impl Group {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        // SAFETY: the closure makes one system call.
        unsafe {
            command.pre_exec(|| {
                Ok(rustix::process::set_parent_process_death_signal(Some(
                    Signal::KILL,
                ))?)
            });
        }
        Ok(Self {
            leader: command.process_group(0).spawn()?,
        })
    }

    pub fn pid(&self) -> Pid {
        Pid::from_child(&self.leader)
    }

    fn end(&mut self) -> io::Result<std::process::ExitStatus> {
        // It fails only if they are gone already.
        let _ = kill_process_group(self.pid(), Signal::KILL);
        self.leader.wait()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let _ = self.end();
    }
}

pub(crate) struct Worker {
    pub group: Group,
    requests: ChildStdin,
    replies: Lines,
    /// Replies that nobody wants, and that come before any other.
    unwanted: usize,
    unreaped: Vec<Pid>,
    log: File,
    scratch: TempDir,
}

impl Worker {
    pub fn start(
        environment: &Environment,
        program: &Path,
        stored: Option<&Path>,
    ) -> Result<Self, Error> {
        let toolchain = &environment.toolchain;
        let start = || -> io::Result<Self> {
            let scratch = tempfile::Builder::new().prefix("samewise-").tempdir()?;
            let mut command = Command::new(program);
            command
                .arg(&toolchain.libraries)
                .args(GHC_OPTIONS)
                .args(RUNTIME_OPTIONS);
            for database in &environment.databases {
                command.arg("-package-db").arg(database);
            }
            for unit in &environment.preferred {
                command.args(["-package-id", unit]);
            }
            for package in &environment.hidden {
                command.args(["-hide-package", package]);
            }
            command.stdin(Stdio::piped()).stdout(Stdio::piped());
            command.stderr(File::create(scratch.path().join("log"))?);
            let log = File::open(scratch.path().join("log"))?;
            let mut readable = environment.readable.clone();
            let own = [program, &toolchain.libraries, &toolchain.package_database];
            readable.extend(own.into_iter().chain(stored).map(Path::to_owned));
            sandbox::confine(&mut command, &readable, scratch.path())?;
            let mut group = Group::spawn(&mut command)?;
            let requests = group.leader.stdin.take().expect("it is piped");
            let replies = Lines::new(group.leader.stdout.take().expect("it is piped"))?;
            Ok(Self {
                group,
                requests,
                replies,
                unwanted: 0,
                unreaped: vec![],
                log,
                scratch,
            })
        };
        start().map_err(|error| {
            Error::Setup(format!("could not start {}: {error}", program.display()))
        })
    }

    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    pub fn is_running(&mut self) -> bool {
        matches!(self.group.leader.try_wait(), Ok(None))
    }

    /// Not cancellable: these requests take about a millisecond.
    pub fn ask<T: DeserializeOwned>(&mut self, request: &Request) -> Result<T, Error> {
        loop {
            self.send(request)?;
            if let Some(answer) = self.receive(&Cancel::default(), PATIENCE)? {
                return Ok(answer);
            }
        }
    }

    /// Sends a request whose reply does not matter. A dead worker shows at the next question.
    pub fn tell(&mut self, request: &Request) {
        if self.send(request).is_ok() {
            self.unwanted += 1;
        }
    }

    /// Waiting for a killed runner's memory to be freed would hold up the next request.
    pub fn reap_later(&mut self, runner: Pid) {
        self.unreaped.push(runner);
        if self.unreaped.len() >= MOST_UNREAPED {
            self.reap();
        }
    }

    pub fn reap(&mut self) {
        for runner in std::mem::take(&mut self.unreaped) {
            self.tell(&Request::Reap(runner.as_raw_pid()));
        }
    }

    pub fn send(&mut self, request: &Request) -> Result<(), Error> {
        tracing::trace!(?request);
        self.requests
            .write_all(&protocol::line(request))
            .map_err(|_| self.death())
    }

    /// `None` means that an interrupt meant for an earlier request hit this one: send it again.
    pub fn receive<T: DeserializeOwned>(
        &mut self,
        cancel: &Cancel,
        patience: Duration,
    ) -> Result<Option<T>, Error> {
        let line = self.next_wanted(cancel, patience)?;
        tracing::trace!(bytes = line.len(), "reply");
        match protocol::parse(&line)? {
            Reply::Done(answer) => Ok(Some(answer)),
            Reply::Rejected(diagnostics) => Err(Error::Rejected(diagnostics)),
            Reply::Interrupted => Ok(None),
        }
    }

    /// Stops the request whose reply is still to come, and drops that reply.
    pub fn interrupt(&mut self) -> Result<(), Error> {
        kill_process(self.group.pid(), Signal::USR1).map_err(io::Error::from)?;
        self.next_wanted(&Cancel::default(), PATIENCE_AFTER_INTERRUPT)
            .map(drop)
    }

    fn next_wanted(&mut self, cancel: &Cancel, patience: Duration) -> Result<Vec<u8>, Error> {
        let deadline = Instant::now() + patience;
        loop {
            match self.replies.next()? {
                Next::Line(line) if self.unwanted == 0 => return Ok(line),
                Next::Line(_) => self.unwanted -= 1,
                Next::Closed => return Err(self.death()),
                Next::Waiting if Instant::now() < deadline => cancel.proceed()?,
                Next::Waiting => {
                    self.group.end()?;
                    let seconds = patience.as_secs();
                    return Err(Error::Lost(format!("GHC gave no answer in {seconds} s")));
                }
            }
        }
    }

    pub fn death(&mut self) -> Error {
        let status = match self.group.end() {
            Ok(status) => status,
            Err(error) => return error.into(),
        };
        if status.signal() == Some(Signal::ALARM.as_raw()) {
            return Error::Lost("GHC ran out of time while compiling".into());
        }
        Error::Lost(
            format!("GHC stopped ({status}) {}", self.last_words())
                .trim()
                .to_owned(),
        )
    }

    /// The end of what it has written to its standard error since this was last asked.
    pub fn last_words(&mut self) -> String {
        let mut words = vec![];
        let _ = self.log.read_to_end(&mut words);
        String::from_utf8_lossy(&words[words.len().saturating_sub(600)..])
            .trim()
            .to_owned()
    }
}
