//! Times samewise beside its peers, in one run: `cargo bench [-- PAIRS.jsonl]`, or on a real
//! project `cargo bench -- REPOSITORY FILE EDIT…`. `cargo bench -- corpus PROGRAMS` times the store.
//! The GHCi peer needs QuickCheck (Debian: `libghc-quickcheck2-dev`).

#[allow(dead_code)]
#[path = "../support/mod.rs"]
mod support;

mod batch;
mod corpus;
mod editing;
mod ghci;
mod modules;
mod real;
mod typing;

use std::time::Duration;

fn main() {
    let arguments = Vec::from_iter(std::env::args().skip(1).filter(|it| it != "--bench"));
    if let [mode, programs] = &arguments[..]
        && mode == "corpus"
    {
        corpus::import(programs);
        [0, 150].into_iter().for_each(editing::while_harvesting);
        return corpus::export();
    }
    if let [repository, file, edits @ ..] = &arguments[..] {
        return real::latency(repository, file, edits);
    }
    editing::latency();
    typing::responsiveness();
    batch::slips(arguments.into_iter().next());
    editing::memory();
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

/// `None` once the process has ended.
fn megabytes(pid: u32, field: &str) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    let kilobytes = status.split_once(field)?.1.split_whitespace().next()?;
    Some(kilobytes.parse::<u64>().ok()? / 1024)
}

/// In milliseconds.
fn percentile(times: &mut [Duration], percent: usize) -> f64 {
    times.sort();
    milliseconds(times[(times.len() - 1) * percent / 100])
}
