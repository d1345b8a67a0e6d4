//! What a child process has used, where the system tells.

use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::Pid;

#[derive(Clone, Copy)]
pub(crate) struct Usage {
    pub processor: Duration,
    pub resident_bytes: u64,
    pub asleep: bool,
}

impl Usage {
    pub fn of(process: Pid) -> Option<Self> {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", process.as_raw_pid())).ok()?;
        // Counted from the state, which follows the bracketed command name.
        let fields: Vec<_> = stat.rsplit_once(") ")?.1.split(' ').collect();
        let number = |position: usize| fields.get(position)?.parse::<u64>().ok();
        let ticks = number(11)? + number(12)?;
        Some(Self {
            processor: Duration::from_millis(ticks * 1000 / clock_ticks_per_second()),
            resident_bytes: number(21)? * page_size() as u64,
            asleep: !matches!(fields[0], "R" | "D"),
        })
    }
}
