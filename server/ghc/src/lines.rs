//! Reads a child's replies without ever blocking for long.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::os::fd::OwnedFd;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{OFlags, fcntl_setfl};

/// How soon a cancellation or a time limit is noticed.
const TICK: Timespec = Timespec {
    tv_sec: 0,
    tv_nsec: 2_000_000,
};

pub(crate) struct Lines {
    reader: BufReader<File>,
    partial: Vec<u8>,
}

pub(crate) enum Next {
    Line(Vec<u8>),
    Waiting,
    Closed,
}

impl Lines {
    pub fn new(pipe: impl Into<OwnedFd>) -> io::Result<Self> {
        let file = File::from(pipe.into());
        fcntl_setfl(&file, OFlags::NONBLOCK)?;
        Ok(Self {
            reader: BufReader::with_capacity(1 << 16, file),
            partial: vec![],
        })
    }

    /// Waits for one tick at most.
    pub fn next(&mut self) -> io::Result<Next> {
        if self.reader.buffer().is_empty() {
            match poll(
                &mut [PollFd::new(self.reader.get_ref(), PollFlags::IN)],
                Some(&TICK),
            ) {
                Ok(0) | Err(rustix::io::Errno::INTR) => return Ok(Next::Waiting),
                ready => ready?,
            };
        }
        match self.reader.read_until(b'\n', &mut self.partial) {
            Ok(_) if self.partial.ends_with(b"\n") => {
                Ok(Next::Line(std::mem::take(&mut self.partial)))
            }
            Ok(_) => Ok(Next::Closed),
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => Ok(Next::Waiting),
            Err(error) => Err(error),
        }
    }
}
