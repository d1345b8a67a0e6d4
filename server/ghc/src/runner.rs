//! The forked child that evaluates the user's code, and the watchdog that ends it.

use std::fs::{self, File};
use std::io::Write;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rustix::fs::{CWD, Mode, OFlags, mkfifoat, open};
use rustix::process::{Pid, Signal, kill_process};

use crate::lines::{Lines, Next};
use crate::protocol::{self, Codec, Ending, Job, Request, Run, RunnerRequest};
use crate::usage::Usage;
use crate::worker::Worker;
use crate::{Cancel, Error};

/// How much one job may add to the runner's memory.
const MOST_GROWTH_BYTES: u64 = 1 << 30;

/// What one job may spend.
#[derive(Debug, Clone, Copy)]
pub struct Limits {
    /// Allocation stops most loops without costing the runner, and alike on every machine.
    pub bytes: u64,
    /// For loops that do not allocate. Waiting for a processor is not counted.
    pub time: Duration,
    /// How much of the result to read.
    pub nodes: usize,
}

pub(crate) struct Runner {
    pid: Pid,
    requests: File,
    replies: Lines,
    codecs: Option<Arc<[Codec]>>,
}

impl Runner {
    pub fn fork(worker: &mut Worker) -> Result<Self, Error> {
        let paths = ["requests", "replies"].map(|name| worker.scratch().join(name));
        for path in &paths {
            let _ = fs::remove_file(path);
            mkfifoat(CWD, path, Mode::RUSR | Mode::WUSR).map_err(std::io::Error::from)?;
        }
        // Code under check can write in this folder, so a link must not lead us out of it.
        let end = |path, flags| {
            open(
                path,
                flags | OFlags::CLOEXEC | OFlags::NOFOLLOW,
                Mode::empty(),
            )
            .map_err(std::io::Error::from)
        };
        // Opening one end of a pipe waits for the other, so hold both until the runner has its own.
        let _held = end(&paths[0], OFlags::RDWR)?;
        let requests = end(&paths[0], OFlags::WRONLY)?.into();
        let replies = Lines::new(end(&paths[1], OFlags::RDONLY | OFlags::NONBLOCK)?)?;
        let pid = Pid::from_raw(worker.ask(&Request::Fork(&paths[0], &paths[1]))?)
            .filter(|&pid| rustix::process::getpgid(Some(pid)) == Ok(worker.group.pid()))
            .ok_or_else(|| worker.death())?;
        Ok(Self {
            pid,
            requests,
            replies,
            codecs: None,
        })
    }

    /// The worker reaps it only when told, so until then the pid cannot name another process.
    pub fn end(self, worker: &mut Worker) {
        if worker.is_running() {
            let _ = kill_process(self.pid, Signal::KILL);
            worker.reap_later(self.pid);
        }
    }

    /// Adds a run for each job until the deadline, and says whether the runner can take more.
    pub fn run(
        &mut self,
        (codecs, jobs): (&Arc<[Codec]>, &[Job]),
        limits: Limits,
        deadline: Instant,
        cancel: &Cancel,
        runs: &mut Vec<Run>,
    ) -> Result<bool, Error> {
        let mut message = vec![];
        if !self
            .codecs
            .as_ref()
            .is_some_and(|known| Arc::ptr_eq(known, codecs))
        {
            message = protocol::line(&RunnerRequest::Codecs(codecs));
            self.codecs = Some(codecs.clone());
        }
        message.extend(protocol::line(&RunnerRequest::Run(
            limits.bytes,
            limits.nodes,
            jobs,
        )));
        // A runner that has died shows as a closed pipe below.
        let _ = self.requests.write_all(&message);
        for job in jobs {
            if Instant::now() > deadline {
                return Ok(false);
            }
            match self.next(limits, cancel)? {
                Ok(run) => runs.push(run),
                Err(ending) => {
                    tracing::debug!(?ending, ?job, "lost a runner");
                    runs.push(ending.into());
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// A reply, or why none will come.
    fn next(&mut self, limits: Limits, cancel: &Cancel) -> Result<Result<Run, Ending>, Error> {
        let (mut first, mut idle, mut last_look) = (None, Duration::ZERO, Instant::now());
        loop {
            cancel.proceed()?;
            match self.replies.next()? {
                Next::Line(line) => return Ok(protocol::parse(&line).map_err(|_| Ending::Crashed)),
                Next::Closed => return Ok(Err(Ending::Crashed)),
                Next::Waiting => {}
            }
            let usage = Usage::of(self.pid);
            let waited = std::mem::replace(&mut last_look, Instant::now()).elapsed();
            if usage.is_none_or(|usage| usage.asleep) {
                // If it is we who were kept waiting, the runner may be asleep because it is done.
                idle += waited.min(limits.time / 4);
            }
            let (busy, growth) = usage.map_or((Duration::ZERO, 0), |now| {
                let first: Usage = *first.get_or_insert(now);
                let growth = now.resident_bytes.saturating_sub(first.resident_bytes);
                (now.processor.saturating_sub(first.processor), growth)
            });
            if busy + idle >= limits.time || growth > MOST_GROWTH_BYTES {
                return Ok(Err(Ending::Exhausted));
            }
        }
    }
}
