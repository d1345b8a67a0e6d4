//! The processes under one that a test started, read from `/proc`.

use std::fs;

use rustix::process::{Pid, Signal, kill_process};

use super::wait_for;

#[derive(Debug, Clone)]
pub struct Process {
    pub pid: u32,
    pub parent: u32,
    pub name: String,
    pub niceness: i32,
    /// Tells it from a later process with the same pid.
    started: u64,
}

impl Process {
    /// `None` if it has ended, even if nobody has collected its status yet.
    fn read(pid: u32) -> Option<Self> {
        let stat = fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
        let (name, rest) = stat.split_once('(')?.1.rsplit_once(')')?;
        let fields: Vec<&str> = rest.split_whitespace().collect();
        let (parent, started) = (fields.get(1)?.parse().ok()?, fields.get(19)?.parse().ok()?);
        let niceness = fields.get(16)?.parse().ok()?;
        (fields[0] != "Z").then(|| Self {
            pid,
            parent,
            name: name.into(),
            niceness,
            started,
        })
    }

    pub fn is_ghc(&self) -> bool {
        self.name.starts_with("ghc")
    }

    fn is_alive(&self) -> bool {
        Self::read(self.pid).is_some_and(|now| now.started == self.started)
    }
}

/// How often the threads of a process and of its descendants have been given a processor.
pub fn wakings(root: u32) -> u64 {
    let pids = descendants(root).into_iter().map(|it| it.pid).chain([root]);
    let threads = pids
        .flat_map(|pid| fs::read_dir(format!("/proc/{pid}/task")))
        .flatten()
        .flatten();
    let statuses =
        String::from_iter(threads.flat_map(|it| fs::read_to_string(it.path().join("status"))));
    let counts = statuses
        .lines()
        .filter_map(|it| it.split_once("ctxt_switches:"));
    counts.map(|it| it.1.trim().parse::<u64>().unwrap()).sum()
}

/// Parents come before their children.
pub fn descendants(root: u32) -> Vec<Process> {
    let pid = |entry: fs::DirEntry| entry.file_name().to_str()?.parse().ok();
    let pids = fs::read_dir("/proc").unwrap().flatten().filter_map(pid);
    let all: Vec<Process> = pids.filter_map(Process::read).collect();
    let (mut found, mut parents) = (Vec::new(), vec![root]);
    while let Some(parent) = parents.pop() {
        for child in all.iter().filter(|process| process.parent == parent) {
            parents.push(child.pid);
            found.push(child.clone());
        }
    }
    found
}

/// The descendants once a GHC has forked to run the code under check.
pub fn wait_until_running_code(root: u32) -> Vec<Process> {
    wait_for("GHC to run the code", || {
        let tree = descendants(root);
        let ghcs = || tree.iter().filter(|process| process.is_ghc());
        let forked = ghcs().any(|child| ghcs().any(|parent| parent.pid == child.parent));
        forked.then_some(tree)
    })
}

/// Kills the resident GHC among `tree`, and leaves its children to their fate.
pub fn kill_ghc(tree: &[Process]) {
    let ghc = tree
        .iter()
        .find(|process| process.is_ghc())
        .expect("a GHC is running");
    signal(ghc.pid, Signal::KILL);
}

pub fn signal(pid: u32, signal: Signal) {
    kill_process(Pid::from_raw(pid as i32).unwrap(), signal).unwrap();
}

#[track_caller]
pub fn assert_all_end(processes: &[Process]) {
    let what = format!("these to end: {processes:?}");
    wait_for(&what, || {
        (!processes.iter().any(Process::is_alive)).then_some(())
    });
}
